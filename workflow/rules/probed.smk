from debiaslab.stages.probed import ProbeModel


rule probe_model:
    """Run an NLI model that was trained elsewhere on dev, test and the probes."""
    input:
        model=reads(ProbeModel, "model"),
        method=reads(ProbeModel, "method"),  # as fitted on the model's input embeddings, if any
        lists=reads(ProbeModel, "lists"),  # the subjects, verbs and objects
        splits=reads(ProbeModel, "splits"),
        key=key(ProbeModel),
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
        gpu=pipeline.gpus(),
    run:
        perform(rule, output.probabilities, threads, conda_env)
