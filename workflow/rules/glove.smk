from debiaslab.stages.glove import CountText, TrainGloVe


rule count_text:
    """Count how often the words of a text occur near each other."""
    input:
        text=reads(CountText, "text"),  # a file or a folder
        key=key(CountText),
    output:
        counts="resources/counts/{name}.counts",
        vocabulary="resources/counts/{name}.json",
    log:
        log_of(CountText.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads_of(CountText)
    resources:
        mem_mb=lambda wildcards, threads: 6000 + 200 * threads,
        runtime=pipeline.minutes(720),
    run:
        perform(rule, output.counts, threads, conda_env)


rule train_glove:
    """Train GloVe or GN-GloVe on those counts."""
    input:
        counts=reads(TrainGloVe, "counts"),
        vocabulary=reads(TrainGloVe, "vocabulary"),
        seed_words=reads(TrainGloVe, "seed_words"),
        key=key(TrainGloVe),
    output:
        vectors="results/{study}/trained/{embedding}.bin",
    log:
        log_of(TrainGloVe.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads_of(TrainGloVe)
    resources:
        mem_mb=6000,
        runtime=pipeline.minutes(1440),
    run:
        perform(rule, output.vectors, threads, conda_env, resources.runtime)
