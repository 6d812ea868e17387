from debiaslab.stages.checks import CheckFingerprint, CheckWords


rule check_fingerprint:
    """Make sure that an embedding is the published one that the study says it is."""
    input:
        vectors=reads(CheckFingerprint, "vectors"),  # a store, or RoBERTa's files
        references=reads(CheckFingerprint, "expected"),  # the authors' saved direction, and their lists
        key=key(CheckFingerprint),
    output:
        record="results/{study}/checks/{embedding}-fingerprint.json",
    log:
        log_of(CheckFingerprint.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, output.record, threads, conda_env)


rule check_words:
    """Stop early if an embedding lacks the words that a method or the probes need."""
    input:
        vectors=reads(CheckWords, "vectors"),  # a store, or RoBERTa's files
        fingerprint=reads(CheckWords, "fingerprint"),
        direction_lists=reads(CheckWords, "directions"),
        probe_lists=reads(CheckWords, "subjects"),
        key=key(CheckWords),
    output:
        record="results/{study}/checks/{embedding}-words.json",
    log:
        log_of(CheckWords.PATH),
    priority: 3
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, output.record, threads, conda_env)
