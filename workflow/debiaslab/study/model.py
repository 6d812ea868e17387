"""What a study file may say. config/every-key.yaml explains each key."""

from pathlib import PurePath
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from debiaslab.errors import unknown
from debiaslab.study.schema import Count, Name, Positive, Seed, Settings, Share, Strict

EmbeddingRole = Literal["glove", "roberta", "wikipedia", "gn", "gp", "gp-gn"]
CorpusRole = Literal["snli", "mnli", "bios"]
Device = Literal["auto", "cpu", "cuda"]


class DataFile(Strict):
    """`file` is a name in the manifest of sources, or a path."""

    TEXT_KEY = "file"

    file: str
    member: str | None = None


class GloVe(Strict):
    """How to train vectors from text. The defaults are those of the published GN-GloVe."""

    text: DataFile
    encoding: str = "utf-8"
    split: Literal["letters", "a-z", "spaces"] = "letters"
    lowercase: bool = True
    documents: Literal["files", "lines"] = "files"  # what no window reaches across
    min_count: Count = 50
    window: Annotated[Count, Field(le=1000)] = 10
    dimensions: Annotated[Count, Field(ge=2, le=10_000)] = 300
    epochs: Count = 100
    x_max: Positive = 100.0
    learning_rate: Positive = 0.05
    gender_neutral: bool = False
    gender_weight: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.8  # λ
    seed: Seed = 1
    threads: Count | None = None  # by default all the cores of the run

    @model_validator(mode="after")
    def _weight_is_used(self) -> Self:
        if "gender_weight" in self.model_fields_set and not self.gender_neutral:
            raise ValueError("`gender_weight` needs `gender_neutral: true`")
        return self

    @property
    def name(self) -> str:
        return "GN-GloVe" if self.gender_neutral else "GloVe"


class Vectors(DataFile):
    file: str = ""
    train: GloVe | None = None
    encoding: str = "utf-8"
    skip_undecodable: bool = False
    model: str = ""
    encoder: str = ""  # a sentence encoder's hub name or folder
    revision: str | None = None
    pooling: Literal["mean", "first", "last"] | None = None
    prompt: str | None = None
    twins: str | None = None  # a file of texts in the columns a and b
    vocabulary: str | None = None  # the name of a list
    tokens: Literal["spaced", "bare"] = "spaced"
    name: str = ""
    description: str = ""
    published_as: str | None = None
    extent: Literal["whole", "excerpt"] = "whole"

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if sum(map(bool, (self.file, self.model, self.encoder, self.train))) != 1:
            raise ValueError("give either `file`, `model`, `encoder` or `train`")
        if self.train and (others := self.model_fields_set - {"train", "name", "description"}):
            raise ValueError(f"beside `train` stand only `name` and `description`, not `{min(others)}`")
        if (self.revision or self.pooling or self.prompt or self.twins or self.vocabulary) and not self.encoder:
            raise ValueError("`revision`, `pooling`, `prompt`, `twins` and `vocabulary` are for an `encoder`")
        if self.published_as and self.encoder:
            raise ValueError("an encoder is known by its name and `revision`, not by `published_as`")
        return self

    @property
    def label(self) -> str:
        if self.train:
            return self.name or self.train.name
        return self.name or PurePath(self.encoder).name or PurePath(self.member or self.file or self.model).stem

    @property
    def caption(self) -> str:
        if self.train:
            return self.description or f"{self.train.name} trained on {PurePath(self.train.text.file).name}"
        return self.description or PurePath(self.member or self.file or self.model or self.encoder).name


class Corpus(Strict):
    train: DataFile
    dev: DataFile | None = None
    test: DataFile | None = None
    description: str = ""
    published_as: str | None = None

    @property
    def splits(self) -> dict[str, DataFile]:
        return {name: file for name in ("train", "dev", "test") if (file := getattr(self, name))}

    @property
    def caption(self) -> str:
        return self.description or PurePath(self.train.file).name


class WordList(Strict):
    """The items of `words`, `file`, `printed` and `join` together, less those of `without`."""

    TEXT_KEY = "file"
    LIST_KEY = "words"

    words: list[str | tuple[str, str]] = []
    file: str | None = None
    column: str | Count | None = None  # of the file
    printed: list[str] = []
    join: list["WordList"] = []
    without: "WordList | None" = None

    @model_validator(mode="after")
    def _column_of_a_file(self) -> Self:
        if self.column is not None and not self.file:
            raise ValueError("`column` needs a `file`")
        return self


class MethodChoice(Strict):
    """A class with its settings, or vectors that were debiased elsewhere."""

    TEXT_KEY = "class"

    class_: str | None = Field(None, alias="class")
    settings: Settings = {}
    label: str = ""
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}  # values of settings, each a row
    vectors: Vectors | None = None
    per_seed: bool = False  # each NLI model gets a fit of its own, with its training seed as `random_state`

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if bool(self.class_) == bool(self.vectors) or (self.vectors and (self.settings or self.sweep or self.per_seed)):
            raise ValueError("give either `class`, with its `settings`, or `vectors`")
        return self


class Seeded(Strict):
    """`seeds` is a list, or how many: the family's first seed, and then 1, 2, 3 and so on."""

    FIRST_SEED: ClassVar[int] = 1

    @field_validator("seeds", mode="before", check_fields=False)
    @classmethod
    def _listed(cls, seeds: Any) -> Any:
        if type(seeds) is int and 0 < seeds <= 1000:
            return list(dict.fromkeys([cls.FIRST_SEED, *range(1, seeds + 1)]))[:seeds]
        return seeds


class Training(Seeded):
    epochs: Count
    batch_size: Count
    learning_rate: Positive
    clip: Positive
    weight_decay: Share = 0
    warmup: Share | None = None
    schedule_batch_size: Count | None = None
    loss: Literal["mean", "sum", "per-pair"] = "mean"
    max_train_pairs: Count | None = None
    max_eval_pairs: Count | None = None
    max_probe_pairs: Count | None = None
    seeds: Annotated[list[Seed], Field(min_length=1)]
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    threads: Count


class AttentionTraining(Training):
    FIRST_SEED = 3435  # the paper's

    backend: Literal["torch", "allennlp"]
    encoder: Literal["bilstm", "plain"]
    hidden: Annotated[int, Field(ge=2, multiple_of=2)]
    dropout: Share

    @model_validator(mode="after")
    def _allennlp_can_do_it(self) -> Self:
        if self.backend == "allennlp" and (self.weight_decay or self.warmup is not None or self.loss == "sum"):
            raise ValueError("the allennlp back end has no weight_decay, warmup or summed loss")
        return self


class RobertaTraining(Training):
    epsilon: Positive
    every_pass: list[str]
    equal_lengths: Literal["each", "sum"] = "each"


class TrainedModel(Strict):
    """An NLI model that was trained elsewhere: its hub name or folder."""

    TEXT_KEY = "model"

    model: str
    revision: str | None = None
    label: str = ""
    labels: list[str] | None = None  # its outputs in their order, if its config does not name them
    methods: list[Name] = []  # each edits its input embeddings, for a row of the table `edited`
    max_probe_pairs: Count | None = 2_500
    max_eval_pairs: Count | None = 2_000

    @property
    def title(self) -> str:
        return self.label or PurePath(self.model).name


class Coref(Seeded):
    corpus: str
    description: str = ""
    settings: Settings = {}
    seeds: list[Seed] = []  # by default only the `seed` of the settings


class Concepts(Strict):
    direction: str
    a: str
    b: str
    second: str


class Address(Strict):
    url: str
    sha256: str | None


class Source(Strict):
    urls: list[str | Address]
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    bytes: Count | None = None
    contains: dict[Literal["member", "line"], str] | None = None
    appended: str | None = None  # the word of a last row that some copies of these vectors have, and that is left out
    credit: str = ""
    licence: str = ""

    @property
    def addresses(self) -> dict[str, str | None]:
        """Each with the checksum of what it serves."""
        return dict((x, self.sha256) if isinstance(x, str) else (x.url, x.sha256) for x in self.urls)

    @property
    def checksums(self) -> set[str | None]:
        """Those of its known forms. None stands for a form whose checksum is unknown."""
        return {self.sha256, *self.addresses.values()}


class Study(Strict):
    format_version: Literal[1] = 1
    extends: str | None = None
    description: str
    style: Literal["reproduction", "plain"] = "reproduction"
    focus: str | None = None  # the method that is compared with every other row
    tables: list[str]
    only_rows: list[str] | None = None
    only_columns: list[str] | None = None
    omit_rows: list[str] = []
    concepts: Concepts
    embeddings: dict[Name, Vectors | None]  # by a role, or an encoder by any other name
    corpora: dict[CorpusRole, Corpus | None]
    lists: dict[Name, WordList]
    shares: dict[str, Annotated[float, Field(ge=0, le=1)]] | None = None
    methods: dict[Name, MethodChoice]
    models: dict[Name, TrainedModel] = {}
    attention: AttentionTraining
    roberta: RobertaTraining
    coref: Coref | None = None
    allennlp_python: str | None = None
    sources: dict[str, str | Source] = {}
    mirror: str | None = None
    device: Device = "auto"
    seed: Seed = 0
    bootstrap: Annotated[int, Field(ge=0, le=100_000)] = 500
    min_analogy_coverage: Annotated[float, Field(ge=0, le=1)] = 0.5
    checkpoint_minutes: Annotated[float, Field(ge=0)] = 10

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        for role, vectors in self.embeddings.items():
            if not vectors:
                continue
            if vectors.encoder and role in get_args(EmbeddingRole):
                raise ValueError(f"embeddings.{role}: an encoder needs a name that is no role")
            if not vectors.encoder and role not in get_args(EmbeddingRole):
                raise ValueError(f"embeddings.{role}: {unknown('role', role, get_args(EmbeddingRole))}")
            if bool(vectors.model) != (role == "roberta"):
                raise ValueError(f"embeddings.{role}: `model` is for roberta, and `file` for the others")
            if role == "gn" and vectors.train and not vectors.train.gender_neutral:
                raise ValueError("embeddings.gn.train: the tables take these for GN-GloVe; add `gender_neutral: true`")
        for name, corpus in self.corpora.items():
            needed = {"snli": ("dev", "test"), "mnli": ("dev",), "bios": ("test",)}[name]
            if corpus and not set(needed) <= set(corpus.splits):
                raise ValueError(f"corpora.{name}: needs `train` and {' and '.join(f'`{x}`' for x in needed)}")
        if "baseline" in self.methods:
            raise ValueError("methods.baseline: this name stands for no debiasing")
        has_table = any(PurePath(table).stem == "edited" for table in self.tables)
        if any(model.methods for model in self.models.values()) and not has_table:
            self.tables.append("edited")
        return self

    def role_of(self, role: str) -> str:
        """The Double-Hard tables use the study's main vectors where it has no separate ones for them."""
        return "glove" if role == "wikipedia" and not self.embeddings.get("wikipedia") else role

    def vectors(self, role: str) -> Vectors | None:
        return self.embeddings.get(self.role_of(role))

    def training(self, embedding: str) -> AttentionTraining | RobertaTraining:
        return self.roberta if embedding == "roberta" else self.attention
