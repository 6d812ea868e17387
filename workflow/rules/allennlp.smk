rule run_allennlp_attention:
    """Train AllenNLP's decomposable attention, and run it on dev, test and the probes."""
    input:
        pipeline.inputs(paths.ALLENNLP_PREDICTIONS),
    output:
        paths.ALLENNLP_PREDICTIONS,
        paths.ALLENNLP_SUBJECT_PAIRS,
    log:
        paths.log_of(paths.ALLENNLP_PREDICTIONS),
    benchmark:
        paths.usage_of(paths.ALLENNLP_PREDICTIONS)
    conda:
        "../../envs/allennlp.yaml"
    threads: pipeline.threads("glove")
    resources:
        mem_mb=8000,
        runtime=2880,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.ALLENNLP_PREDICTIONS),
        job=pipeline.job(paths.ALLENNLP_PREDICTIONS),
    shell:
        STEP


rule run_coreference:
    """Train AllenNLP's coreference model, and score it on its corpus and on WinoBias."""
    input:
        pipeline.inputs(paths.COREF),
    output:
        paths.COREF,
    log:
        paths.log_of(paths.COREF),
    benchmark:
        paths.usage_of(paths.COREF)
    conda:
        "../../envs/allennlp.yaml"
    threads: 1
    resources:
        mem_mb=12000,
        runtime=2880,
        gpu=pipeline.gpus,
    params:
        command=pipeline.command(paths.COREF),
        job=pipeline.job(paths.COREF),
    shell:
        STEP
