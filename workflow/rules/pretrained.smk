from debiaslab.stages.pretrained import FetchModel, ProbeModel


rule fetch_model:
    """Bring a hub model into the user's cache, and record its commit."""
    input:
        checks=checks(FetchModel),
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
        perform(output.record, threads, conda_env)


rule probe_model:
    """Run an NLI model that was trained elsewhere on dev, test and the probes."""
    input:
        model=reads(ProbeModel, "model"),
        lists=reads(ProbeModel, "lists"),  # the subjects, verbs and objects
        splits=reads(ProbeModel, "splits"),
    output:
        probabilities="results/{study}/probed/{model}/{corpus}.safetensors",
        means_by_subject_pair="results/{study}/probed/{model}/{corpus}.csv",
    log:
        log_of(ProbeModel.PATH),
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("roberta")
    resources:
        mem_mb=8000,
        runtime=pipeline.minutes(240),
        gpu=pipeline.gpus,
    run:
        perform(output.probabilities, threads, conda_env)
