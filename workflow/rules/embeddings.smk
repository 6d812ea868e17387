rule store_vectors:
    """Parse a file of vectors, once, into a memory-mapped store."""
    input:
        pipeline.inputs(paths.STORE),
    output:
        paths.STORE,
    log:
        paths.log_of(paths.STORE),
    benchmark:
        paths.usage_of(paths.STORE)
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 2
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=pipeline.command(paths.STORE),
        job=pipeline.job(paths.STORE),
    shell:
        STEP


rule check_fingerprint:
    """Make sure that an embedding is the published one that the study says it is."""
    input:
        pipeline.inputs(paths.FINGERPRINT),
    output:
        paths.FINGERPRINT,
    log:
        paths.log_of(paths.FINGERPRINT),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        command=pipeline.command(paths.FINGERPRINT),
        job=pipeline.job(paths.FINGERPRINT),
    shell:
        STEP


rule check_words:
    """Stop early if an embedding lacks the words that a method or the probes need."""
    input:
        pipeline.inputs(paths.CHECK),
    output:
        paths.CHECK,
    log:
        paths.log_of(paths.CHECK),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        command=pipeline.command(paths.CHECK),
        job=pipeline.job(paths.CHECK),
    shell:
        STEP


rule fit_method:
    """Fit one debiasing method on one embedding."""
    input:
        pipeline.inputs(paths.FITTED),
    output:
        paths.FITTED,
        paths.FIT_SUMMARY,
    log:
        paths.log_of(paths.FITTED),
    benchmark:
        paths.usage_of(paths.FITTED)
    priority: 2
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=3000,
        runtime=480,
    params:
        command=pipeline.command(paths.FITTED),
        job=pipeline.job(paths.FITTED),
    shell:
        STEP


rule export_vectors:
    """Write a debiased variant as GloVe text (.txt) or word2vec binary (.bin)."""
    input:
        pipeline.inputs(paths.EXPORT),
    output:
        paths.EXPORT,
    log:
        paths.log_of(paths.EXPORT),
    wildcard_constraints:
        suffix="txt|bin",
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=pipeline.command(paths.EXPORT),
        job=pipeline.job(paths.EXPORT),
    shell:
        STEP
