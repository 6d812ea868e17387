import csv
import html
import re
import shutil
import subprocess
import sys

import pytest

from debiaslab.report.rendering import render
from debiaslab.report.tables.files import write_table
from debiaslab.report.tables.layout import lay_out

AWKWARD = r"=R&D_1 5% a|b <i> *x* $y$ #1 {z} ~^\ [w] _u_ `v` café α 性"

needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def written(table, folder):
    write_table(table, folder / "table")
    return {suffix: (folder / f"table.{suffix}").read_text(encoding="utf-8") for suffix in ("md", "tex", "csv")}


def csv_lines(text):
    return {(line["row"], line["column"]): line for line in csv.DictReader(text.splitlines())}


def compile_latex(folder, source):
    (folder / "main.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    assert not re.search("Overfull|Float too large|Missing character", run.stdout), run.stdout[-2000:]


@pytest.fixture
def awkward_table(make_table, make_cell):
    table = make_table("double-hard-3")
    table.title = table.caption = table.study_description = table.columns[0].label = AWKWARD
    table.rows[0].label, table.rows[1].label, table.rows[2].label = AWKWARD, "[a] first", "* first"
    table.rows[0].cells["semantic"] = make_cell(-1.5, reason=AWKWARD, data=[AWKWARD], interval=(-2, -1))
    return table


def test_labels_stay_text_in_markdown(awkward_table, tmp_path):
    parser = pytest.importorskip("markdown_it").MarkdownIt("commonmark").enable("table")
    page = parser.render(written(awkward_table, tmp_path)["md"])
    assert f'">{html.escape(AWKWARD)}</td>' in page
    assert f"<p>{html.escape(AWKWARD)}</p>" in page
    assert page.count("<td") == 8 * 9


def test_labels_stay_text_in_html(awkward_table):
    page = render("table.html", table=lay_out(awkward_table))
    assert html.escape(AWKWARD) in page
    assert "<i>" not in page


def test_csv_holds_no_formula_and_keeps_negative_numbers(awkward_table, tmp_path):
    line = csv_lines(written(awkward_table, tmp_path)["csv"])["glove", "semantic"]
    assert line["row_label"] == line["reason"] == "'" + AWKWARD
    assert (line["value"], line["interval_low"]) == ("-1.5", "-2.0")


@needs_pdflatex
def test_a_wide_table_with_awkward_labels_compiles_alone_and_fits(awkward_table, tmp_path):
    assert r"R\&D\_1 5\% a\textbar{}b \textless{}i" in written(awkward_table, tmp_path)["tex"]
    packages = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    compile_latex(tmp_path, packages + r"\begin{document}\input{table}\end{document}")


@needs_pdflatex
def test_the_document_of_all_tables_compiles(make_results, tmp_path):
    results = make_results()
    compile_latex(tmp_path, render("tables.tex", results=results, tables=list(map(lay_out, results.tables))))


@needs_pdflatex
@pytest.mark.parametrize(("columns", "floats"), [(2, "table"), (8, "table*")])
def test_a_plain_table_takes_one_column_or_both(awkward_table, tmp_path, columns, floats):
    awkward_table.plain, awkward_table.columns = True, awkward_table.columns[:columns]
    awkward_table.rows[0].label = awkward_table.columns[0].label = "R&D #1"
    written(awkward_table, tmp_path)
    hook = r"\AddToHook{env/%s/begin}{\gdef\taken{}}" % floats  # noqa: UP031
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}" + hook
    compile_latex(tmp_path, preamble + r"\begin{document}Text.\input{table}\taken\input{table}\end{document}")


def test_ours_stands_beside_both_published_values_and_the_verdict(make_table, make_cell, tmp_path):
    table = make_table("double-hard-2")
    table.rows[-1].cells["top100"] = make_cell(66.123456, verdict="reproduced", reason=None)
    del table.rows[-1].cells["top500"]
    files = written(table, tmp_path)
    assert "| 66.1 (66.5 / 51.5) reproduced | not run (74.1 / 55.5) |" in files["md"]
    assert files["md"].count("other data") == 1
    lines = csv_lines(files["csv"])
    assert lines["double-hard", "top100"]["value"] == "66.123456"
    assert lines["double-hard", "top500"]["verdict"] == "not run"
    assert lines["double-hard", "top500"]["also_published"] == "55.5"


def test_the_caption_names_the_reduced_rows_and_those_left_out(make_table, tmp_path):
    table = make_table("oscar-2")
    table.left_out = {"glove-mine": "no such vectors"}
    for cell in table.rows[-1].cells.values():
        cell.budget = ["reduced: 5,000 pairs"]
    files = written(table, tmp_path)
    assert "For RoBERTa OSCaR as released: 5,000 pairs (reduced)." in files["md"]
    assert "glove-mine (no such vectors)" in files["md"]
    assert files["md"].count("*(reduced)*") == files["tex"].count(r"\emph{(reduced)}") == 1


def test_reasons_with_one_opening_become_one_note(make_table, tmp_path):
    table = make_table("oscar-2")
    for row in table.rows:
        for column, cell in row.cells.items():
            cell.reason = (
                "it differs in: corpus" + ", epochs" * (row.embedding == "roberta") + ", split" * (column == "dev")
            )
    note = "for every cell: it differs in: corpus. For Dev also: split. For the RoBERTa rows also: epochs.\n"
    assert written(table, tmp_path)["md"].endswith(note)


def test_a_cell_shows_its_noise_and_its_items(make_table, make_cell, tmp_path):
    table = make_table("oscar-2")
    table.rows[0].cells["net-neutral"] = make_cell(
        30, interval=(10, 50), sampling_interval=(29, 31), by_seed={"0": 28, "1": 30, "2": 32},
        details={"scored": 3800, "total": 47232, "range": [25, 35]},
    )  # fmt: skip
    shown = "30.0 (32.1)<br>[10.0, 50.0]<br>sampling error 1.0<br>±2.0, 3 seeds<br>25.0 to 35.0<br>3,800 of 47,232"
    assert shown in written(table, tmp_path)["md"]


def test_writing_a_table_imports_nothing_slow():
    code = "import sys, debiaslab.report.tables.files; print(*{'matplotlib', 'pandas', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_a_cell_that_lost_words_says_so_where_its_number_stands(make_table):
    table = make_table("oscar-3")
    table.rows[0].cells["weat-star2"].missing_words = ["duke", "earl"]
    for suffix in ("md", "html", "tex"):
        text = render(f"table.{suffix}", table=lay_out(table), heading="#", linked=False)
        assert text.index("1.856") < text.index("2 words missing") < text.index("1.874")
        assert text.count("words missing") == 1
