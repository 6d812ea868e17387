from debiaslab.stages.sources import TOY_DATA, TOY_MODEL, Download, ToyData, ToyRoberta


rule download_source:
    """Fetch one file of config/sources.yaml, from the mirror or its addresses."""
    input:
        key=key(Download),
    output:
        file="resources/downloads/{name}",
    log:
        log_of(Download.PATH),
    priority: 3
    localrule: True  # cluster nodes often have no network
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=pipeline.minutes(240),
    run:
        perform(rule, output.file, threads, conda_env)


rule generate_toy_data:
    """Write the toy vectors, benchmarks and corpora, under resources/toy/."""
    input:
        key=key(ToyData),
    output:
        files=TOY_DATA,
    log:
        log_of(ToyData.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, ToyData.PATH, threads, conda_env)


rule generate_toy_roberta:
    """Write a tiny random RoBERTa, under resources/toy/roberta/."""
    input:
        key=key(ToyRoberta),
    output:
        files=TOY_MODEL,
    log:
        log_of(ToyRoberta.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, ToyRoberta.PATH, threads, conda_env)
