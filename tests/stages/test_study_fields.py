"""Change each field of a study in turn: a key must move exactly when its result does."""

import json
import shutil
import zipfile
from contextlib import chdir
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import pytest

import debiaslab as dl
from debiaslab.io.arrays import load_arrays
from debiaslab.io.hashing import array_hash, file_hash
from debiaslab.nli.outputs import MODEL
from debiaslab.stages.allennlp import AllenNLPJob
from debiaslab.stages.keys.stamps import task_of
from debiaslab.study import model
from small import cells_of, make, plan_of, small_study

pytestmark = pytest.mark.xdist_group("fields")

NOTHING, NUMBERS, MODELS = "no number", "numbers, but no model", "a model"


def training(family, **others):
    changes = {
        "epochs": (3, MODELS), "batch_size": (4, MODELS), "learning_rate": (0.02, MODELS), "clip": (1e-8, MODELS),
        "weight_decay": (0.5, MODELS), "warmup": (0.9, MODELS), "max_train_pairs": (12, MODELS),
        "max_eval_pairs": (4, MODELS), "max_probe_pairs": (2, NUMBERS), "seeds": ([2], MODELS),
        "precision": ("bf16", MODELS), "threads": (3, NOTHING),
    }  # fmt: skip
    return [(f"{family}.{key}", *change) for key, change in (changes | others).items()]


CHANGES = [
    ("format_version", 1, NOTHING),
    ("extends", "paper", NOTHING),
    ("description", "Other words.", NOTHING),
    ("style", "plain", NOTHING),
    ("focus", "lp", NOTHING),
    ("methods.oscar.label", "Other", NOTHING),
    ("methods.oscar.sweep", {"component": [1]}, NOTHING),
    ("tables", ["oscar-2"], NOTHING),
    ("only_rows", ["glove-oscar", "lp"], NOTHING),
    ("only_columns", ["dev"], NOTHING),
    ("omit_rows", ["lp"], NOTHING),
    *((f"concepts.{key}", "other", NOTHING) for key in model.Concepts.model_fields),
    ("embeddings.glove.file", "./data/../data/vectors.txt", NOTHING),
    ("embeddings.glove.file", "data/copy.txt", NOTHING),
    ("embeddings.glove.file", "data/other.txt", MODELS),
    ("embeddings.glove.member", "other.txt", MODELS, {"embeddings.glove.file": "data/both.zip"}),
    ("embeddings.glove.encoding", "latin-1", NOTHING),
    ("embeddings.glove.skip_undecodable", True, NOTHING),
    ("embeddings.glove.name", "Other", NOTHING),
    ("embeddings.glove.description", "other words", NOTHING),
    ("embeddings.glove.extent", "excerpt", NOTHING),
    ("embeddings.roberta.model", "data/../data/roberta", NOTHING),
    ("embeddings.roberta.tokens", "bare", MODELS),
    ("corpora.snli.train", "data/dev.jsonl", MODELS),
    ("corpora.snli.dev", "data/train.jsonl", MODELS),
    ("corpora.snli.test", "data/new-words.jsonl", NUMBERS),
    ("corpora.snli.description", "other words", NOTHING),
    ("lists.weat1-a.words", ["doctor", "king"], NUMBERS),
    ("lists.weat1-a.file", "data/words.txt", NUMBERS),
    ("lists.weat1-a.column", "extra", NUMBERS, {"lists.weat1-a.file": "data/words.csv"}),
    ("lists.weat1-a.printed", ["direction-a"], NUMBERS),
    ("lists.weat1-a.join", [["king"]], NUMBERS),
    ("lists.weat1-a.without", ["pilot"], NUMBERS),
    ("lists.weat3-a", ["read", "by", "no", "cell"], NOTHING),
    ("lists.direction-a", ["he"], NOTHING),
    ("lists.direction-a", ["man"], MODELS),
    ("lists.occupations", ["doctor", "maid"], NUMBERS),
    ("methods.oscar.class", "OSCaRReleased", MODELS),
    ("methods.oscar.settings", {"component": 2}, MODELS),
    ("methods.oscar.settings", {"component": 1}, NOTHING),
    ("methods.oscar.per_seed", False, NOTHING),
    ("shares", {"doctor": 0.5}, NOTHING),  # these two decide cells of `nli-gap` alone, which test_seeds.py covers
    ("methods.lp.vectors", "data/other.txt", NUMBERS, {"tables": ["oscar-1"]}),
    *training(
        "attention", schedule_batch_size=(3, NOTHING), loss=("sum", MODELS), encoder=("plain", MODELS),
        hidden=(6, MODELS), dropout=(0.5, MODELS),
    ),
    ("attention.precision", "fp32", NOTHING),
    ("attention.max_train_pairs", 1000, NOTHING),
    ("attention.weight_decay", 0.0, NOTHING),
    *training(
        "roberta", schedule_batch_size=(3, MODELS), loss=("mean", MODELS), every_pass=([], MODELS),
        equal_lengths=("sum", MODELS), epsilon=(0.1, MODELS),
    ),
    ("sources", {"wordlists/caliskan.json": "data/words.txt"}, NOTHING),
    ("mirror", "data", NOTHING),
    ("device", "cpu", NOTHING),
    ("seed", 1, NUMBERS),
    ("bootstrap", 41, NUMBERS),
    ("checkpoint_minutes", 0, NOTHING),
    ("allennlp_python", "elsewhere", NOTHING),
]  # fmt: skip
ENCODER_KEYS = ("encoder", "revision", "pooling", "prompt", "twins", "vocabulary")
REFUSED = [("embeddings.glove.published_as", "gn-glove"), ("corpora.snli.published_as", "snli")]
# Their jobs cannot run without AllenNLP, so only the keys are compared.
ALLENNLP_CHANGES = [
    ("coref.corpus", "./data/documents.conll", False),
    ("coref.corpus", "data/train.jsonl", True),
    ("coref.description", "other words", False),
    ("coref.seeds", [2], True),
    ("coref.settings", {"epochs": 2}, True),
    ("attention.backend", "allennlp", False),
    ("attention.encoder", "plain", False),
    ("attention.hidden", 6, True),
    ("allennlp_python", "elsewhere", False),
]


class Result(NamedTuple):
    key: str
    content: object


class Run(NamedTuple):
    jobs: dict[str, Result]
    models: dict[str, Result]
    numbers: dict[str, Result]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """The folder with the data, and the study's keys."""
    folder = tmp_path_factory.mktemp("base")
    study = small_study(
        folder,
        tables=["oscar-1", "oscar-2"],
        only_rows=["baseline", "lp", "glove-oscar", "roberta-oscar-released"],
        only_columns=["weat1", "net-neutral", "dev", "test"],
    )
    study["lists"]["weat1-a"] = {"words": study["lists"]["weat1-a"]}
    data = folder / "data"
    vectors = dl.load(data / "vectors.txt")
    dl.save(dl.Embedding(vectors.words, vectors.vectors[::-1]), data / "other.txt")
    shutil.copy(data / "vectors.txt", data / "copy.txt")
    with zipfile.ZipFile(data / "both.zip", "w") as archive:
        for name in ("vectors.txt", "other.txt"):
            archive.write(data / name, name)
    (data / "words.txt").write_text("king\n")
    (data / "words.csv").write_text("extra,other\nking,queen\n")
    (data / "new-words.jsonl").write_text('{"gold_label": "neutral", "sentence1": "Unheard of", "sentence2": "he"}\n')
    # Pairs of unequal lengths, and tokens without a leading space, so that the settings about those matter.
    with (data / "train.jsonl").open("a") as file:
        for pair in (("A man ate", "A man ate an apple"), ("A girl met a girl", "A girl ate")):
            print(json.dumps({"gold_label": "neutral", "sentence1": pair[0], "sentence2": pair[1]}), file=file)
    tokenizer = (data / "roberta/tokenizer.json").read_text(encoding="utf-8")
    for spaced, bare in {"king": "he", "queen": "she", "maid": "doctor", "hat": "nurse", "car": "pilot"}.items():
        tokenizer = tokenizer.replace(f'"Ġ{spaced}"', f'"{bare}"')
    (data / "roberta/tokenizer.json").write_text(tokenizer, encoding="utf-8")
    return folder, study


@pytest.fixture(scope="module")
def before(base, tmp_path_factory):
    return fresh_run(base, {}, tmp_path_factory.mktemp("before"))


def changed(study, changes):
    study = deepcopy(study)
    for place, value in changes.items():
        *parents, key = place.split(".")
        part = study
        for parent in parents:
            part = part.setdefault(parent, {})
        part[key] = value
    return study


def fresh_run(base, changes, folder):
    shutil.copytree(base[0], folder, dirs_exist_ok=True)
    with chdir(folder):
        plan = plan_of(changed(base[1], changes))
        orders = make(plan, cells_of(plan))
        kept = {path.name: path.parent.name for path in Path("results/_cache/models").glob("*/*")}
        run = Run({path: Result(order.stamp.key, file_hash(path)) for path, order in orders.items()}, {}, {})
        for path in orders:
            if "/models/" in path:
                weights, details = load_arrays(path, MODEL)
                content = [*map(array_hash, weights.values()), details["dev_accuracies"]]
                run.models[path.rpartition("-")[0]] = Result(kept[file_hash(path)], content)
            elif "/cells/" in path:
                cell = json.loads(Path(path).read_bytes())
                content = [cell[name] for name in ("value", "replicates", "budget", "inputs")]
                content[-1] = sorted(x for name, x in content[-1].items() if not name.startswith("data/words"))
                run.numbers[path] = Result(cell["job"], content)
        return run


def moved(old, new, part):
    return {name for name in old.keys() & new.keys() if getattr(old[name], part) != getattr(new[name], part)}


def as_case(change):
    """Both families share the code of their common settings, so the quick tests change those for attention alone."""
    is_repeat = change[0].startswith("roberta.") and change in training("roberta")
    return pytest.param(change, id=change[0], marks=[pytest.mark.slow] * is_repeat)


@pytest.mark.parametrize("change", list(map(as_case, CHANGES)))
def test_a_key_moves_exactly_when_its_result_does(base, before, tmp_path, change):
    place, value, expected, *further = change
    after = fresh_run(base, {**(further[0] if further else {}), place: value}, tmp_path)
    for old, new in zip(before, after, strict=True):
        assert moved(old, new, "content") <= moved(old, new, "key"), "a stale result"
    models, numbers = moved(before.models, after.models, "key"), moved(before.numbers, after.numbers, "key")
    assert models == moved(before.models, after.models, "content"), "a needless training"
    assert bool(numbers) == bool(moved(before.numbers, after.numbers, "content"))
    assert (MODELS if models else NUMBERS if numbers else NOTHING) == expected


@pytest.mark.parametrize(("place", "value"), REFUSED)
def test_a_false_claim_to_be_the_papers_data_is_refused_even_when_all_is_computed(base, tmp_path, place, value):
    fresh_run(base, {}, tmp_path)
    with pytest.raises(dl.InputError, match="declare it without `published_as`"):
        fresh_run(base, {place: value}, tmp_path)


@pytest.mark.parametrize(("place", "value", "moves"), ALLENNLP_CHANGES)
def test_the_keys_of_allennlps_jobs(base, tmp_path, place, value, moves):
    shutil.copytree(base[0], tmp_path, dirs_exist_ok=True)
    start = {"attention.backend": "allennlp", "coref": {"corpus": "data/documents.conll"}}
    start |= {"tables": ["oscar-2", "coref"], "only_rows": ["glove", "glove-baseline"], "only_columns": ["test"]}
    keys = []
    with chdir(tmp_path):
        for changes in ({}, {place: value}):
            plan = plan_of(changed(changed(base[1], start), changes))
            jobs = {job.output: job for job in plan.jobs.values() if isinstance(job, AllenNLPJob)}
            make(plan, [maker.output for job in jobs.values() for maker in plan.stamps.makers(job)])
            keys.append([task_of(job).stamp.key for job in jobs.values()])
    assert len(keys[0]) == 2
    assert (keys[0] != keys[1]) == moves


def test_no_field_is_left_out():
    parts = {
        "concepts": model.Concepts, "embeddings": model.Vectors, "corpora": model.Corpus, "lists": model.WordList,
        "methods": model.MethodChoice, "attention": model.AttentionTraining, "roberta": model.RobertaTraining,
        "coref": model.Coref,
    }  # fmt: skip
    fields = {(name, name) for name in model.Study.model_fields.keys() - parts.keys()}
    fields |= {(part, x.alias or name) for part, kind in parts.items() for name, x in kind.model_fields.items()}
    places = [change[0].split(".") for change in (*CHANGES, *REFUSED, *ALLENNLP_CHANGES)]
    # tests/pretrained/test_studies.py changes these.
    places += [["models"], *(["embeddings", key] for key in ENCODER_KEYS)]
    places += [["embeddings", "train"], ["min_analogy_coverage"]]  # and tests/glove/test_studies.py these
    assert not fields - {(place[0], place[-1]) for place in places}
