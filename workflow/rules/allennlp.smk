from debiaslab.stages.allennlp import AllenNLPAttention, Coreference


rule run_allennlp_attention:
    """Train AllenNLP's decomposable attention, and run it on dev, test and the probes."""
    input:
        store=reads(AllenNLPAttention, "variant.original"),
        method=reads(AllenNLPAttention, "variant.fitted"),
        corpus_tokens=reads(AllenNLPAttention, "corpus"),
        probe_tokens=reads(AllenNLPAttention, "probes"),
        checks=checks(AllenNLPAttention),
        key=key(AllenNLPAttention),
    output:
        probabilities="results/{study}/allennlp/{method}/{corpus}-{seed}.safetensors",
        means_by_subject_pair="results/{study}/allennlp/{method}/{corpus}-{seed}.csv",
    log:
        log_of(AllenNLPAttention.PATH),
    conda:
        "../../envs/allennlp.yaml"
    threads: pipeline.threads("glove")
    resources:
        mem_mb=8000,
        runtime=pipeline.minutes(2880),
        gpu=pipeline.gpus(),
    run:
        perform(rule, output.probabilities, threads, conda_env)


rule run_coreference:
    """Train AllenNLP's coreference model, and score it on its corpus and on WinoBias."""
    input:
        store=reads(Coreference, "variant.original"),
        method=reads(Coreference, "variant.fitted"),
        documents=reads(Coreference, "corpus"),
        winobias=reads(Coreference, "winobias"),
        checks=checks(Coreference),
        key=key(Coreference),
    output:
        scores="results/{study}/coref/{method}.json",
    log:
        log_of(Coreference.PATH),
    conda:
        "../../envs/allennlp.yaml"
    threads: 1
    resources:
        mem_mb=12000,
        runtime=pipeline.minutes(2880),
        gpu=pipeline.gpus(),
    run:
        perform(rule, output.scores, threads, conda_env)
