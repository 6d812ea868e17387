rule download_source:
    """Fetch one file of config/sources.yaml, from the mirror or its addresses."""
    input:
        pipeline.inputs(paths.DOWNLOAD),
    output:
        paths.DOWNLOAD,
    log:
        paths.log_of(paths.DOWNLOAD),
    priority: 3
    localrule: True  # cluster nodes often have no network
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=240,
    params:
        command=pipeline.command(paths.DOWNLOAD),
        job=pipeline.job(paths.DOWNLOAD),
    shell:
        STEP


rule generate_toy_data:
    """Write the toy vectors, benchmarks and corpora."""
    input:
        pipeline.inputs(paths.TOY_DATA[0]),
    output:
        paths.TOY_DATA,
    log:
        paths.log_of(paths.TOY_DATA[0]),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        command=pipeline.command(paths.TOY_DATA[0]),
        job=pipeline.job(paths.TOY_DATA[0]),
    shell:
        STEP


rule generate_toy_roberta:
    """Write a tiny random RoBERTa."""
    input:
        pipeline.inputs(paths.TOY_MODEL[0]),
    output:
        paths.TOY_MODEL,
    log:
        paths.log_of(paths.TOY_MODEL[0]),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        command=pipeline.command(paths.TOY_MODEL[0]),
        job=pipeline.job(paths.TOY_MODEL[0]),
    shell:
        STEP
