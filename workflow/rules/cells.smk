from debiaslab.stages.cells import ComputeCell


rule compute_cell:
    """Compute one number of one table, and compare it with the published one."""
    input:
        vectors=reads(ComputeCell, "measurement.embedding"),  # the row's store and fitted method, or ...
        predictions=reads(ComputeCell, "measurement.runs"),  # ... the output of its trained models
        original=reads(ComputeCell, "measurement.original"),  # the undebiased store, for a measure that ranks words by it
        method=reads(ComputeCell, "measurement.method"),
        lists=reads(ComputeCell, "measurement.settings"),  # word lists and benchmarks
        recorded=reads(ComputeCell, "origin"),  # files whose hashes and settings the cell records
        fingerprints=reads(ComputeCell, "fingerprints"),
        checks=checks(ComputeCell),
        key=key(ComputeCell),
    output:
        cell="results/{study}/cells/{table}/{row}/{column}.json",
    log:
        log_of(ComputeCell.PATH),
    priority: 2
    localrule: not workflow.is_main_process  # within a cluster job, a group's cells need no job step each
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=pipeline.minutes(60, in_group_of=50),  # as in profiles/slurm
    run:
        perform(rule, output.cell, threads, conda_env)
