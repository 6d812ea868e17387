from debiaslab.stages.families import FAMILIES
from debiaslab.stages.nli import Predict, Train

# train_attention, predict_attention, train_roberta and predict_roberta
for embedding, family in FAMILIES.items():

    rule:
        """Train an NLI model on one variant of an embedding."""
        name:
            f"train_{family.NAME}"
        input:
            vectors=reads(Train, "family.variant.original"),  # a store, or RoBERTa's files
            method=reads(Train, "family.variant.fitted"),
            tokens=reads(Train, "corpus"),
            checks=checks(Train),
            key=key(Train),
        output:
            model="results/{study}/models/{embedding}/{method}/{corpus}-{seed}.safetensors",
        log:
            log_of(Train.PATH),
        wildcard_constraints:
            embedding=embedding,
        priority: family.TRAINING.priority
        conda:
            "../../envs/main.yaml"
        threads: pipeline.threads(embedding)
        resources:
            mem_mb=family.TRAINING.mem_mb,
            runtime=pipeline.minutes(family.TRAINING.minutes),
            gpu=pipeline.gpus(shares=family.SHARES_GPU),
        run:
            perform(rule, output.model, threads, conda_env, resources.runtime)

    rule:
        """Run a trained model on dev, test and the probes."""
        name:
            f"predict_{family.NAME}"
        input:
            model=reads(Predict, "model"),
            vectors=reads(Predict, "family.variant.original"),  # a store, or RoBERTa's files
            method=reads(Predict, "family.variant.fitted"),
            corpus_tokens=reads(Predict, "corpus"),
            probe_tokens=reads(Predict, "probes"),
            key=key(Predict),
        output:
            probabilities="results/{study}/predictions/{embedding}/{method}/{corpus}-{seed}.safetensors",
            means_by_subject_pair="results/{study}/predictions/{embedding}/{method}/{corpus}-{seed}.csv",
        log:
            log_of(Predict.PATH),
        wildcard_constraints:
            embedding=embedding,
        priority: family.PREDICTING.priority
        conda:
            "../../envs/main.yaml"
        threads: pipeline.threads(embedding)
        resources:
            mem_mb=family.PREDICTING.mem_mb,
            runtime=pipeline.minutes(family.PREDICTING.minutes),
            gpu=pipeline.gpus(shares=family.SHARES_GPU),
        run:
            perform(rule, output.probabilities, threads, conda_env)
