from debiaslab.stages.tokens import TokenizeCorpus, TokenizeProbes


rule tokenize_pairs:
    """Tokenise a corpus for one model family."""
    input:
        splits=reads(TokenizeCorpus, "splits"),  # train, dev and test
        tokenizer=reads(TokenizeCorpus, "tokenizer"),  # RoBERTa's; words need none
        key=key(TokenizeCorpus),
    output:
        tokens="results/{study}/tokens/{embedding}/{corpus}.safetensors",
    log:
        log_of(TokenizeCorpus.PATH),
    wildcard_constraints:
        corpus="snli|mnli",
    priority: 2
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=4000,
        runtime=pipeline.minutes(30),
    run:
        perform(rule, output.tokens, threads, conda_env)


rule tokenize_probes:
    """Fill the probes' templates, and tokenise them for one model family."""
    input:
        lists=reads(TokenizeProbes, "lists"),  # the subjects, verbs and objects
        tokenizer=reads(TokenizeProbes, "tokenizer"),  # RoBERTa's; words need none
        key=key(TokenizeProbes),
    output:
        tokens="results/{study}/tokens/{embedding}/probes.safetensors",
    log:
        log_of(TokenizeProbes.PATH),
    priority: 2
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=4000,
        runtime=pipeline.minutes(30),
    run:
        perform(rule, output.tokens, threads, conda_env)
