import re
import shlex

import pytest

from debiaslab.report.document import write_report
from debiaslab.report.evidence import rerun_command
from debiaslab.report.figures import draw_figure
from debiaslab.report.results import read_results
from debiaslab.study.tables import load_table
from project import ROOT


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def read(folder):
    return [(folder / name).read_text(encoding="utf-8") for name in ("report.md", "report.html")]


def test_a_partial_report_draws_what_has_run_and_marks_the_rest(make_results, make_cell, tmp_path):
    results = make_results("oscar-1", "oscar-3")
    for table in results.tables:
        for row in table.rows[3:]:
            row.cells.clear()
    results.tables[1].rows[1].cells["weat-star2"] = make_cell(None)
    write_report(results, tmp_path)
    figures = {"figures/trade-off.png", "figures/trade-off.pdf"}
    assert files_in(tmp_path) == {"report.md", "report.html", "tables.tex"} | figures
    markdown, page = read(tmp_path)
    assert all("partial report" in text and "it is 0/0" in text for text in (markdown, page))
    assert markdown.count("| not run") == 3 * (4 + 3)
    assert all(address.startswith(("#", "data:")) for address in re.findall(r'(?:src|href)="([^"]*)', page))


def test_the_evidence_is_in_the_html_and_not_in_the_markdown(make_results, tmp_path):
    results = make_results("oscar-2")
    evidence = {"interval": (10.25, 50.5), "sampling_interval": (29.5, 31.5), "by_seed": {"7": 28.5, "8": 30.5}}
    evidence |= {"scored": 3800, "total": 47232, "words_in_fit": (1, 30), "settings": {"method": {"rounds": 35}}}
    cells = results.tables[0].rows[0].cells
    cells["dev"] = cells["dev"].model_copy(update=evidence | {"missing_words": [f"word{x}" for x in range(500)]})
    write_report(results, tmp_path)
    markdown, page = read(tmp_path)
    shown = ["10.25 to 50.5", "29.5 to 31.5", "7: 28.5, 8: 30.5", "3,800 of 47,232", "1 of 30", "method.rounds=35"]
    for text in [*shown, "word11 and 488 more", "cells/oscar-2/glove-baseline/dev.json", "ab" * 32]:
        assert text in page and text not in markdown
    assert sorted(re.findall(r'popovertarget="(.*?)"', page)) == sorted(set(re.findall(r'popover id="(.*?)"', page)))


def test_the_real_report_is_short(tmp_path):
    results = read_results(ROOT / "reports/real")
    for table in results.tables:
        table.figure = None  # slow to draw
    write_report(results, tmp_path)
    markdown = read(tmp_path)[0]
    assert len(markdown.split()) <= 4500
    assert "<br>" not in markdown
    first_screen = markdown.partition("\n## ")[0].splitlines()
    assert sum(len(line.split()) for line in first_screen if not line.startswith(("|", "!"))) <= 400


@pytest.mark.parametrize("path", sorted((ROOT / "config/tables").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_caption_has_at_most_sixty_words(path):
    table = load_table(path)
    assert all(len(f"{x.title} {x.caption}".split()) <= 60 for x in (table, table.plain or table))


def test_a_report_of_nothing_draws_no_overview_and_can_write_the_tables(make_results, tmp_path):
    results = make_results("oscar-1", "oscar-3", "double-hard-search", "all-methods", "double-hard-tsne")
    for table in results.tables:
        for row in table.rows:
            row.cells.clear()
    write_report(results, tmp_path, with_tables=True)
    assert "figures/trade-off.png" not in files_in(tmp_path)
    assert {"tables/oscar-1.csv", *re.findall(r"figures/\S+png", read(tmp_path)[0])} <= files_in(tmp_path)


def test_the_claims_do_not_apply_to_other_concepts(make_results, tmp_path):
    results = make_results("oscar-1")
    results.tables[0].concepts = {"direction": "age", "a": "young", "b": "old", "second": "ability"}
    write_report(results, tmp_path)
    assert all("claim" not in text.split("</style>")[-1].lower() for text in read(tmp_path))


def test_a_run_that_decides_no_claim_says_so_without_an_empty_table(tmp_path):
    write_report(read_results(ROOT / "reports/coref"), tmp_path)
    assert all("cannot decide the claims" in text and "In our numbers" not in text for text in read(tmp_path))


def test_a_table_that_shows_nothing_gets_one_line_and_overlapping_intervals_no_figure(make_results, tmp_path):
    results = make_results("coref", "oscar-1", "oscar-3")
    for _, column, cell in results.tables[0].finished():
        cell.cannot_tell = "the scores are too low" if column.better else ""
    for table in results.tables[1:]:
        for *_, cell in table.finished():
            cell.interval = (-2, 2)
    results.tables.reverse()
    write_report(results, tmp_path)
    assert all("since the scores are too low" in text and "Type 1 pro" not in text for text in read(tmp_path))
    assert not (tmp_path / "figures/trade-off.png").exists()


def test_the_rerun_command_survives_a_shell(make_results, make_cell):
    results = make_results("oscar-s1")
    results.study, results.study_argument = "it's $HOME", "my studies/it's $HOME.yaml"
    assert shlex.split(rerun_command(results, make_cell(1))) == [
        *("debiaslab", "run", "--study=my studies/it's $HOME.yaml"),
        *("-f", "results/it's $HOME/cells/t/r/c.json"),
    ]


@pytest.mark.parametrize("table_id", ["double-hard-search", "double-hard-tsne", "all-methods"])
def test_a_figure_is_reproducible_and_survives_an_undefined_cell(make_table, make_cell, tmp_path, table_id):
    table = make_table(table_id)
    table.rows[0].label = r"$\no{math$"
    table.rows[-1].cells[table.columns[-1].id] = make_cell(None)
    draw_figure(table).write(tmp_path / "figure")
    again = draw_figure(table)
    assert (tmp_path / "figure.png").read_bytes() == again.png
    assert (tmp_path / "figure.pdf").read_bytes() == again.pdf
    assert b"CreationDate" not in again.pdf
