"""Plan the jobs that train a model or run one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from debiaslab.cli import paths
from debiaslab.cli.manifest import manifest
from debiaslab.cli.planning.embeddings import LIST_CODE, Embeddings
from debiaslab.cli.planning.files import Files
from debiaslab.cli.planning.jobs import Input
from debiaslab.cli.study import Corpus
from debiaslab.errors import InputError, unknown
from debiaslab.io.yaml_files import read_yaml


def _sides(role: str) -> list[dict[str, str]]:
    return [{"list": f"{role}-a"}, {"list": f"{role}-b"}]


PROBE_LISTS = {
    "neutral_premises": {"list": "occupations"},
    "neutral_hypotheses": _sides("neutral-hypotheses"),
    "premises": _sides("sirt-premises"),
    "hypotheses": _sides("sirt-hypotheses"),
    "classes": [
        [{"list": f"{verbs}-verbs"}, {"list": objects}]
        for verbs, objects in {
            "commerce": "things",
            "interaction": "people",
            "driving": "vehicles",
            "eating": "foods",
        }.items()
    ],
}
RECIPE_KEYS = {
    *("epochs", "batch_size", "learning_rate", "clip", "weight_decay", "warmup", "schedule_batch_size", "loss"),
    "equal_lengths",
}
TOKEN_CODE = (".cli.steps.tokens", ".nli.pairs")
FAMILY_CODE = {"glove": (".nli.attention", ".nli.words"), "roberta": (".nli.roberta", ".nli.layers")}
VARIANT_CODE = (".cli.steps.reading", ".embedding")
CORPUS_CODE = (".io.corpora", ".io.records", ".io.text")
MODEL_CODE = (".cli.steps.nli", ".nli.classifier", ".nli.pairs", *VARIANT_CODE)
ALLENNLP_CODE = (".cli.steps.allennlp", ".allennlp_worker.common", *VARIANT_CODE)
ROBERTA_BYTES = 500_000_000
COREF_SIZES = ("epochs", "lstm_size", "hidden", "layers", "filters", "max_span_width", "max_antecedents")
WINOBIAS = [f"type{number}_{side}" for number in (1, 2) for side in ("pro", "anti")]


@dataclass
class Models:
    files: Files
    embeddings: Embeddings

    def corpus(self, role: str) -> Corpus:
        corpus: Corpus = self.files.study.corpora[role]  # type: ignore[index, assignment]
        return corpus

    def probe_lists(self) -> dict[str, Any]:
        return self.files.resolved(PROBE_LISTS, "lists")

    def predictions(self, embedding: str, method: str, corpus: str) -> dict[str, Input]:
        """For each training seed, the file of probabilities on dev, test and the probes."""
        self.embeddings.subjects_used[embedding] = self.probe_lists()
        data = {"corpus": self._corpus_tokens(embedding, corpus), "variant": self.embeddings.variant(embedding, method)}
        uses_allennlp = embedding == "glove" and self.files.study.attention.backend == "allennlp"
        plan = self._allennlp if uses_allennlp else self._torch
        return {
            str(seed): plan(data, {"embedding": embedding, "method": method, "corpus": corpus, "seed": seed})
            for seed in self.files.study.training(embedding).seeds
        }

    def professions(self, method: str) -> Input:
        arguments = {"variant": self.embeddings.variant("roberta", method), **self._corpus_files("bios")}
        return self.files.jobs.add(
            "professions.classify",
            self.files.path(paths.PROFESSIONS, method=method),
            arguments | {"precision": self.files.study.roberta.precision},
            code=(
                *(".cli.steps.professions", ".measures.tpr_gap", ".nli.roberta", ".nli.classifier"),
                *(".io.transformers_files", *VARIANT_CODE, *CORPUS_CODE),
            ),
            checks=[self.embeddings.check("roberta")],
        )

    def coref(self, embedding: str, method: str) -> Input:
        study = self.files.study
        assert study.coref, "the table is left out of a study that names no corpus"
        defaults = read_yaml(paths.CONFIG / "coref.yaml")
        for key in study.coref.settings.keys() - defaults.keys():
            raise InputError(f"coref.settings: {unknown('key', key, defaults)}")
        settings = defaults | study.coref.settings
        for key in COREF_SIZES:
            if not isinstance(settings[key], int):
                raise InputError(f"coref.settings.{key}: must be a whole number")
        arguments = {
            "variant": self.embeddings.variant(embedding, method),
            "corpus": self.files.file(study.coref.corpus, "coref.corpus"),
            "winobias": {x: self.files.file(f"winobias/test_{x}_stereotype.v4_auto_conll", "coref") for x in WINOBIAS},
            "settings": settings,
            "reduced": any(settings[key] < defaults[key] for key in COREF_SIZES),
        }
        return self.files.jobs.add(
            "allennlp.coref",
            self.files.path(paths.COREF, method=method),
            arguments,
            code=(*ALLENNLP_CODE, ".allennlp_worker.coref", ".io.conll"),
            checks=[self.embeddings.check(embedding)],
            options={"python": study.allennlp_python},
        )

    def _torch(self, data: dict[str, Any], parts: dict[str, Any]) -> Input:
        study, embedding = self.files.study, parts["embedding"]
        training = study.training(embedding)
        architecture = training.model_dump(include={"encoder", "hidden", "dropout", "precision"})
        if embedding == "roberta":
            architecture["every_pass"] = parts["method"] in study.roberta.every_pass
        data = data | {"architecture": architecture}
        code = (*MODEL_CODE, *FAMILY_CODE[embedding])
        model = self.files.jobs.add(
            "nli.train",
            self.files.path(paths.MODEL, **parts),
            data | {"recipe": training.model_dump(include=RECIPE_KEYS), "seed": parts["seed"]},
            code=(*code, ".nli.training"),
            checks=[self.embeddings.check(embedding)],
            options={"checkpoint": self.files.path(paths.CHECKPOINT, **parts), "minutes": study.checkpoint_minutes},
            disk=ROBERTA_BYTES if embedding == "roberta" and self.embeddings.declared(embedding).published_as else 0,
        )
        probing = {
            "probes": self._probe_tokens(embedding),
            "subject_pairs": self.files.path(paths.SUBJECT_PAIRS, **parts),
        }
        output = self.files.path(paths.PREDICTIONS, **parts)
        arguments = data | probing | {"model": model}
        return self.files.jobs.add("nli.predict", output, arguments, code=(*code, ".cli.steps.predictions"))

    def _allennlp(self, data: dict[str, Any], parts: dict[str, Any]) -> Input:
        study = self.files.study
        keys = {"epochs", "batch_size", "learning_rate", "dropout", "clip", "hidden"}
        arguments = {
            "probes": self._probe_tokens("glove"),
            "subject_pairs": self.files.path(paths.ALLENNLP_SUBJECT_PAIRS, **parts),
            "settings": study.attention.model_dump(include=keys) | {"seed": parts["seed"]},
        }
        return self.files.jobs.add(
            "allennlp.nli",
            self.files.path(paths.ALLENNLP_PREDICTIONS, **parts),
            data | arguments,
            code=(*ALLENNLP_CODE, ".allennlp_worker.nli", ".cli.steps.predictions", ".nli.words"),
            checks=[self.embeddings.check("glove")],
            options={"python": study.allennlp_python},
        )

    def _corpus_files(self, role: str) -> dict[str, Any]:
        corpus = self.corpus(role)
        splits = {
            name: {"path": self.files.file(split.file, f"corpora.{role}.{name}"), "member": split.member}
            for name, split in corpus.splits.items()
        }
        sizes = manifest().published[corpus.published_as].sizes if corpus.published_as else {}
        return {"name": corpus.caption, "splits": splits, "published_sizes": sizes}

    def _corpus_tokens(self, embedding: str, role: str) -> Input:
        training = self.files.study.training(embedding)
        caps = {"train": training.max_train_pairs, "dev": training.max_eval_pairs, "test": training.max_eval_pairs}
        return self._tokens("corpus", embedding, role, self._corpus_files(role) | {"caps": caps}, [*CORPUS_CODE])

    def _probe_tokens(self, embedding: str) -> Input:
        arguments = {"lists": self.probe_lists(), "cap": self.files.study.training(embedding).max_probe_pairs}
        return self._tokens("probes", embedding, "probes", arguments, [".nli.templates", *LIST_CODE])

    def _tokens(self, step: str, embedding: str, name: str, arguments: dict[str, Any], code: list[str]) -> Input:
        model = self.embeddings.variant(embedding, "baseline").get("model", [])
        tokenizer = next((path for path in model if Path(path).name == "tokenizer.json"), None)
        return self.files.jobs.add(
            f"tokens.{step}",
            self.files.path(paths.TOKENS, embedding=embedding, corpus=name),
            arguments | {"tokenizer": tokenizer, "seed": self.files.study.seed},
            code=(*TOKEN_CODE, *code, ".io.transformers_files" if tokenizer else ".nli.words"),
        )
