"""What a table file may say. docs/studies.md shows how to write one."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from debiaslab.io.yaml_files import read_yaml
from debiaslab.study.model import CorpusRole, EmbeddingRole, Study
from debiaslab.study.schema import Name, Settings, Strict, validated


class CellSpec(Strict):
    """What a table, a row or a column says of its cells. A column overrides a row, and a row the table."""

    label: str = ""
    embedding: Name = "glove"  # a role, or an encoder's name
    model: Name | None = None  # one of the study's trained NLI models, in place of an embedding and a method
    prebuilt: EmbeddingRole | None = None  # vectors that stand for the row, if the study has them
    method: str = "baseline"
    role: Literal["baseline", "method", "control"] | None = None  # by default, `method` if its vectors are debiased
    corpus: CorpusRole = "snli"
    measure: str = ""
    settings: Settings = {}
    scale: float = 1
    digits: int = 3
    better: Literal["higher", "lower", "zero"] | None = None
    magnitude: bool = False
    tolerance: float | None = None  # by default one unit in the published value's last digit

    def under(self, *others: "CellSpec") -> "CellSpec":
        fields: dict[str, Any] = {}
        for spec in (self, *others):
            given = {name: getattr(spec, name) for name in spec.model_fields_set if name in CellSpec.model_fields}
            fields |= given | {"settings": fields.get("settings", {}) | spec.settings}
        return CellSpec.model_construct(**fields)

    def subject_in(self, study: Study) -> tuple[str, str]:
        """The embedding and the method of a cell."""
        if self.prebuilt and study.embeddings.get(self.prebuilt):
            return self.prebuilt, "baseline"
        return study.role_of(self.embedding), self.method


class Heading(Strict):
    title: str
    caption: str


class TableFile(CellSpec):
    title: str
    caption: str
    plain: Heading | None = None  # in their place, under `style: plain`
    part: Literal["oscar", "double_hard", "coref"] | None = None
    rows: dict[Name, CellSpec] = {}
    own_rows: dict[Annotated[str, Field(pattern=r"\{method\}")], CellSpec] = {}  # for each of a study's methods
    encoder_rows: dict[Name, CellSpec] = {}  # for each of a study's encoders, as ENCODER-ROW
    model_rows: bool = False  # one for each of a study's trained NLI models
    edited_rows: dict[Name, CellSpec] = {}  # as MODEL-ROW, for each of those whose `methods` name the row
    columns: dict[Name, CellSpec] = {}
    published: dict[str, str] = {}  # row -> its values as printed, by column, with `-` for none
    also_published: dict[str, str] = {}
    also_published_by: str | None = None
    explains: bool = False  # its cells are variants of other tables', and repeat their published values
    only_for: str | None = None  # the published vectors that it is about, if it says nothing of others
    published_curve: list[float] = []
    figure: str | None = None
    text: list[list[str]] = []

    @model_validator(mode="after")
    def _published_values_fit(self) -> Self:
        for row, values in (*self.published.items(), *self.also_published.items()):
            if row not in self.rows or len(values.split()) != len(self.columns):
                raise ValueError(f"published.{row}: expected one of the rows, with {len(self.columns)} values")
            for value in set(values.split()) - {"-"}:
                float(value)  # its ValueError names a value that is no number
        return self

    def printed(self, source: dict[str, str], row: str) -> dict[str, str]:
        values = zip(self.columns, source.get(row, "").split(), strict=False)
        return {column: value for column, value in values if value != "-"}


def load_table(path: Path) -> TableFile:
    return validated(TableFile, read_yaml(path), path)


def last_digit(printed: str) -> float:
    """
    >>> last_digit("0.170"), last_digit("6e-3")
    (0.001, 0.001)
    """
    return float(Decimal(1).scaleb(int(Decimal(printed).as_tuple().exponent)))
