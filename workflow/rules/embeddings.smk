from debiaslab.stages.embeddings import StoreVectors


rule store_vectors:
    """Parse a file of vectors, once, into a memory-mapped store."""
    input:
        vectors=reads(StoreVectors, "source"),  # a download, trained vectors, or the study's own file
        key=key(StoreVectors),
    output:
        store="resources/vectors/{name}.store",
    log:
        log_of(StoreVectors.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 2
    resources:
        mem_mb=2000,
        runtime=pipeline.minutes(60),
    run:
        perform(rule, output.store, threads, conda_env)
