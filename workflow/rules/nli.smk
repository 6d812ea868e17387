rule tokenize_pairs:
    """Tokenise a corpus, or the probes, for one model family."""
    input:
        pipeline.inputs(paths.TOKENS),
    output:
        paths.TOKENS,
    log:
        paths.log_of(paths.TOKENS),
    benchmark:
        paths.usage_of(paths.TOKENS)
    priority: 2
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        command=pipeline.command(paths.TOKENS),
        job=pipeline.job(paths.TOKENS),
    shell:
        STEP


rule train_attention:
    """Train decomposable attention on one variant of the vectors."""
    input:
        pipeline.inputs(paths.MODEL),
    output:
        paths.MODEL,
    log:
        paths.log_of(paths.MODEL),
    benchmark:
        paths.usage_of(paths.MODEL)
    wildcard_constraints:
        embedding="glove",
    priority: 1
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("glove")
    resources:
        mem_mb=3000,
        runtime=2880,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.MODEL),
        job=pipeline.job(paths.MODEL),
    shell:
        STEP


rule train_roberta:
    """Fine-tune RoBERTa with one variant of its word embeddings."""
    input:
        pipeline.inputs(paths.MODEL),
    output:
        paths.MODEL,
    log:
        paths.log_of(paths.MODEL),
    benchmark:
        paths.usage_of(paths.MODEL)
    wildcard_constraints:
        embedding="roberta",
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("roberta")
    resources:
        mem_mb=8000,
        runtime=1440,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.MODEL),
        job=pipeline.job(paths.MODEL),
    shell:
        STEP


rule predict_attention:
    """Run decomposable attention on dev, test and the probes."""
    input:
        pipeline.inputs(paths.PREDICTIONS),
    output:
        paths.PREDICTIONS,
        paths.SUBJECT_PAIRS,
    log:
        paths.log_of(paths.PREDICTIONS),
    benchmark:
        paths.usage_of(paths.PREDICTIONS)
    wildcard_constraints:
        embedding="glove",
    priority: 1
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("glove")
    resources:
        mem_mb=3000,
        runtime=60,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.PREDICTIONS),
        job=pipeline.job(paths.PREDICTIONS),
    shell:
        STEP


rule predict_roberta:
    """Run RoBERTa on dev, test and the probes."""
    input:
        pipeline.inputs(paths.PREDICTIONS),
    output:
        paths.PREDICTIONS,
        paths.SUBJECT_PAIRS,
    log:
        paths.log_of(paths.PREDICTIONS),
    benchmark:
        paths.usage_of(paths.PREDICTIONS)
    wildcard_constraints:
        embedding="roberta",
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("roberta")
    resources:
        mem_mb=6000,
        runtime=240,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.PREDICTIONS),
        job=pipeline.job(paths.PREDICTIONS),
    shell:
        STEP


rule classify_professions:
    """Predict professions from biographies with the frozen RoBERTa."""
    input:
        pipeline.inputs(paths.PROFESSIONS),
    output:
        paths.PROFESSIONS,
    log:
        paths.log_of(paths.PROFESSIONS),
    benchmark:
        paths.usage_of(paths.PROFESSIONS)
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("roberta")
    resources:
        mem_mb=12000,
        runtime=240,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.PROFESSIONS),
        job=pipeline.job(paths.PROFESSIONS),
    shell:
        STEP
