from debiaslab.stages.pretrained import FetchModel


rule fetch_model:
    """Bring a hub model into the user's cache, and record its commit."""
    input:
        key=key(FetchModel),
    output:
        record="resources/models/{name}.json",
    log:
        log_of(FetchModel.PATH),
    priority: 3
    localrule: True  # cluster nodes often have no network
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=pipeline.minutes(240),
    run:
        perform(rule, output.record, threads, conda_env)
