import re
import shlex

import pytest

from debiaslab.report.document import write_report
from debiaslab.report.figures import draw_figure
from debiaslab.report.records import rerun_command


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def read(folder):
    return [(folder / name).read_text(encoding="utf-8") for name in ("report.md", "report.html")]


def test_a_partial_report_draws_what_has_run_and_marks_the_rest(make_results, make_cell, tmp_path):
    results = make_results("oscar-1", "oscar-2", "oscar-3", "oscar-4", "oscar-plane")
    for table in results.tables:
        for row in table.rows[2:]:
            row.cells.clear()
    results.tables[0].rows[0].cells["weat1"].missing_words = [f"word{count}" for count in range(500)]
    results.tables[-1].rows[1].cells["direct-bias"] = make_cell(None)
    write_report(results, tmp_path)
    figures = {f"figures/{name}.{kind}" for name in ("trade-off", "plane", "occupations") for kind in ("png", "pdf")}
    assert files_in(tmp_path) == {"report.md", "report.html", "tables.tex"} | figures
    markdown, page = read(tmp_path)
    assert "| **All** | **0** | **0** | **31** | **1** | **112** |" in markdown
    for text in (markdown, page):
        assert "partial report" in text
        assert "word11 and 488 more" in text
        assert "ab" * 32 in text
        assert set(re.findall(r'(?:\]\(|href=")#(oscar[\w-]+)', text)) <= set(re.findall(r'id="([\w-]+)"', text))
    assert all(address.startswith(("#", "data:")) for address in re.findall(r'(?:src|href)="([^"]*)', page))


def test_a_report_opens_with_what_was_found(make_results, with_noise, tmp_path):
    results = make_results("nli-gap")
    for row in results.tables[0].rows:
        row.cells["skew"].value = {"glove-lp": 10, "glove-inlp": 90}.get(row.id, 60)
        row.cells = {column: with_noise(cell, 2) for column, cell in row.cells.items()}
    write_report(results, tmp_path)
    for text in read(tmp_path):
        assert "this holds for LP; it fails for INLP; it cannot be told for HD, " in text
        marks = ["What was found", "Bias removed against", "Every check", "Cells by verdict", "ab" * 32]
        assert sorted(marks, key=text.index) == marks


def test_a_report_of_nothing_removes_old_figures_and_can_write_the_tables(make_results, tmp_path):
    results = make_results("oscar-1", "oscar-3", "double-hard-search", "double-hard-stability", "double-hard-tsne")
    for table in results.tables:
        for row in table.rows:
            row.cells.clear()
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "trade-off.png").touch()
    write_report(results, tmp_path, with_tables=True)
    assert "figures/trade-off.png" not in files_in(tmp_path)
    assert {"tables/oscar-1.csv", *re.findall(r"figures/\S+png", read(tmp_path)[0])} <= files_in(tmp_path)


def test_the_claims_do_not_apply_to_other_concepts(make_results, tmp_path):
    results = make_results("oscar-1")
    results.tables[0].concepts = {"direction": "age", "a": "young", "b": "old", "second": "ability"}
    write_report(results, tmp_path)
    assert all("do not apply" in text and "supported" not in text.split("</style>")[-1] for text in read(tmp_path))


def test_the_rerun_command_survives_a_shell(make_results):
    results = make_results("oscar-s1")
    results.study, results.study_argument = "it's $HOME", "my studies/it's $HOME.yaml"
    assert shlex.split(rerun_command(results, "t", "r", "c")) == [
        *("debiaslab", "run", "--study=my studies/it's $HOME.yaml"),
        *("-f", "results/it's $HOME/cells/t/r/c.json"),
    ]


@pytest.mark.parametrize("table_id", ["double-hard-search", "double-hard-stability", "double-hard-tsne"])
def test_a_figure_is_reproducible_and_survives_an_undefined_cell(make_table, make_cell, tmp_path, table_id):
    table = make_table(table_id)
    table.rows[0].label = r"$\no{math$"
    table.rows[-1].cells[table.columns[-1].id] = make_cell(None)
    draw_figure(table).write(tmp_path / "figure")
    again = draw_figure(table)
    assert (tmp_path / "figure.png").read_bytes() == again.png
    assert (tmp_path / "figure.pdf").read_bytes() == again.pdf
    assert b"CreationDate" not in again.pdf
