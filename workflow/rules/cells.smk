rule compute_cell:
    """Compute one number of one table, and compare it with the published one."""
    input:
        pipeline.inputs(paths.CELL),
    output:
        paths.CELL,
    log:
        paths.log_of(paths.CELL),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=pipeline.command(paths.CELL),
        job=pipeline.job(paths.CELL),
    shell:
        STEP
