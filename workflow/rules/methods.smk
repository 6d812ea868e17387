from debiaslab.stages.methods import Export, Fit


rule fit_method:
    """Fit one debiasing method on one embedding."""
    input:
        vectors=reads(Fit, "vectors"),  # a store, or RoBERTa's files
        lists=reads(Fit, "settings"),
        checks=checks(Fit),
        key=key(Fit),
    output:
        method="results/{study}/methods/{embedding}/{method}.safetensors",
        summary="results/{study}/methods/{embedding}/{method}.json",
    log:
        log_of(Fit.PATH),
    priority: 2
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=3000,
        runtime=pipeline.minutes(480),
    run:
        perform(rule, output.method, threads, conda_env)


rule export_vectors:
    """Write a debiased variant as GloVe text (.txt) or word2vec binary (.bin)."""
    input:
        vectors=reads(Export, "variant.original"),  # a store, or RoBERTa's files
        method=reads(Export, "variant.fitted"),
        checks=checks(Export),
        key=key(Export),
    output:
        vectors="results/{study}/exports/{embedding}/{method}.{suffix}",
    log:
        log_of(Export.PATH),
    wildcard_constraints:
        suffix="txt|bin",
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=pipeline.minutes(60),
    run:
        perform(rule, output.vectors, threads, conda_env)
