from debiaslab.stages.professions import ClassifyProfessions


rule classify_professions:
    """Predict professions from biographies with the frozen RoBERTa."""
    input:
        roberta=reads(ClassifyProfessions, "variant.original"),
        method=reads(ClassifyProfessions, "variant.fitted"),
        biographies=reads(ClassifyProfessions, "splits"),  # train and test
        checks=checks(ClassifyProfessions),
        key=key(ClassifyProfessions),
    output:
        predictions="results/{study}/professions/{method}.safetensors",
    log:
        log_of(ClassifyProfessions.PATH),
    conda:
        "../../envs/main.yaml"
    threads: pipeline.threads("roberta")
    resources:
        mem_mb=12000,
        runtime=pipeline.minutes(240),
        gpu=pipeline.gpus(),
    run:
        perform(rule, output.predictions, threads, conda_env)
