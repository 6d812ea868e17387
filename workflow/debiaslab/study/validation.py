"""Check that the names in a study refer to something. A name that nothing reads would be a silent mistake."""

import inspect
from collections.abc import Collection, Iterable

from debiaslab.errors import InputError, require_known
from debiaslab.methods import layer_kind, method_class
from debiaslab.study.files import built_in, protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.model import MethodChoice, Source, Study
from debiaslab.study.settings import check_references, holds_reference, roles_in, settings_of
from debiaslab.study.tables import CellSpec, TableFile, load_table
from debiaslab.wordlists import all_printed

# A study may have a method of such a name, whose row then takes the place of ours.
YIELDING_ROWS = {
    "glove-placebo", "glove-hd-lengths", "roberta-hd-lengths", "placebo", "leace", "isr", "splince", "mp", "hsr",
    "selective", "glove-selective",
}  # fmt: skip


def check_study(
    study: Study, tables: dict[str, TableFile], own_rows: dict[str, dict[str, CellSpec]], all_rows: set[str]
) -> None:
    for name, choice in study.methods.items():
        check_references(choice.settings, f"methods.{name}.settings")
        _check_method(name, choice)
    for name, table in tables.items():
        for spec in (*_specs(table), *table.own_rows.values(), *table.encoder_rows.values()):
            check_references(spec.settings, f"table {name}: settings")
    for name, rows in own_rows.items():
        if clashes := rows.keys() & tables[name].rows.keys() - YIELDING_ROWS:
            raise InputError(f"methods: the table {name} has a row {min(clashes)} already; rename the method")

    _require("focus", "method", [study.focus] if study.focus else [], ["baseline", *study.methods])
    known = [*tables.values(), *map(load_table, built_in("tables").values())]
    row_names = {row for table in known for row in table.rows} | all_rows
    _require("only_rows", "row", study.only_rows or (), row_names)
    _require("omit_rows", "row", study.omit_rows, row_names)
    _require("only_columns", "column", study.only_columns or (), {name for table in known for name in table.columns})

    settings = [spec.settings for table in known for spec in _specs(table)]
    read = roles_in([*settings, *map(settings_of, study.methods.values())])
    vocabularies = [x.vocabulary for x in study.embeddings.values() if x and x.vocabulary]
    _require("lists", "list", study.lists, {*all_printed(), *protocol().lists, *read, *vocabularies})

    replaced = [name for name, source in study.sources.items() if not isinstance(source, Source)]
    _require("sources", "source", replaced, manifest().files)
    for key, declared in (("embeddings", study.embeddings), ("corpora", study.corpora)):
        names = [name for name, facts in manifest().published.items() if bool(facts.sizes) == (key == "corpora")]
        for role, data in declared.items():
            if data and data.published_as:
                require_known("published data", data.published_as, names, f"{key}.{role}.published_as")

    layered = [name for name, x in study.methods.items() if x.class_ and layer_kind(method_class(x.class_))]
    _require("roberta.every_pass", "method with a torch layer", study.roberta.every_pass, layered)


def _specs(table: TableFile) -> list[CellSpec]:
    return [table, *table.rows.values(), *table.columns.values()]


def _check_method(name: str, choice: MethodChoice) -> None:
    if not choice.class_:
        return
    try:
        cls = method_class(choice.class_)
        settings = settings_of(choice)
        cls.check_settings(choice.settings, [key for key, value in settings.items() if holds_reference(value)])
        inspect.signature(cls).bind(**settings | ({"random_state": 0} if choice.per_seed else {}))
    except (InputError, TypeError) as error:
        raise InputError(f"methods.{name}: {error}") from None


def _require(place: str, kind: str, names: Iterable[str], valid: Collection[str]) -> None:
    for name in names:
        require_known(kind, name, sorted(valid), place)
