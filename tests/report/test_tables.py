import csv
import html
import re
import shutil
import subprocess
import sys

import pytest

from debiaslab.measures.circularity import WHOLE_LIST_IN_THE_FIT
from debiaslab.report.document import write_report
from debiaslab.report.escaping import latex
from debiaslab.report.results import Table
from debiaslab.report.tables.table_files import write_table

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
    table.rows[0].cells["semantic"] = make_cell(
        -1.5, verdict="differs", reason=AWKWARD, data=[AWKWARD], interval=(-2, -1)
    )
    table.columns[1].label = "two [lines] *"
    return table


def test_labels_stay_text_in_markdown(awkward_table, tmp_path):
    parser = pytest.importorskip("markdown_it").MarkdownIt("commonmark").enable("table")
    page = parser.render(written(awkward_table, tmp_path)["md"])
    assert f'">{html.escape(AWKWARD)}</td>' in page
    assert f"<p>{html.escape(AWKWARD)}</p>" in page
    assert page.count("<td") == 8 * 17


def test_labels_stay_text_in_html(awkward_table, make_results, tmp_path):
    write_report(make_results("oscar-s1").model_copy(update={"tables": [awkward_table]}), tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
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
def test_the_document_of_the_widest_and_oddest_tables_compiles(make_results, tmp_path):
    results = make_results("oscar-2", "oscar-s1", "double-hard-2", "double-hard-3", "double-hard-stability", "seat")
    for table in results.tables:
        for *_, cell in table.finished():
            cell.verdict = "reproduced"
    write_report(results, tmp_path)
    compile_latex(tmp_path, (tmp_path / "tables.tex").read_text(encoding="utf-8"))


def test_symbols_that_latex_has_are_written_as_they_look():
    assert latex("LP² at 90°, µ = 10⁻³ (§2), w₁") == (
        r"LP\textsuperscript{2} at 90\ensuremath{^\circ}, \ensuremath{\mu} = "
        r"10\textsuperscript{$-$}\textsuperscript{3} (§2), w\textsubscript{1}"
    )
    latin_1 = "".join(map(chr, range(0xA1, 0x100)))
    assert "U+" not in latex(latin_1 + "€‰™№…‹›„⅓ﬁ√∈∑∂⊥↑↔⇒′ℓΑάąđ✓")


@needs_pdflatex
def test_every_character_compiles_with_no_package(tmp_path):
    written = {latex(chr(point)) for point in [*range(0x21, 0x3000), *range(0xFB00, 0xFB07)]}
    text = "\n\n".join(sorted(x for x in written if "U+" not in x))
    compile_latex(tmp_path, rf"\documentclass{{article}}\begin{{document}}{text}\end{{document}}")


@needs_pdflatex
@pytest.mark.parametrize(("columns", "floats"), [(2, "table"), (8, "table*")])
def test_a_plain_table_takes_one_column_or_both(awkward_table, make_plain, tmp_path, columns, floats):
    make_plain(awkward_table).columns = awkward_table.columns[:columns]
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
    assert "| 66.1 | not run | 70.4 | *66.5*<sup>✓</sup> | *74.1* | *70.4* | *51.5* | *55.5* | *59.5* |" in files["md"]
    lines = csv_lines(files["csv"])
    assert lines["double-hard", "top100"]["value"] == "66.123456"
    assert lines["double-hard", "top500"]["verdict"] == "not run"
    assert lines["double-hard", "top500"]["also_published"] == "55.5"


def test_published_values_are_shown_only_where_one_is_comparable(make_table, tmp_path):
    table = make_table("oscar-1")
    assert "Paper" not in written(table, tmp_path)["md"]
    table.rows[0].cells["weat1"].verdict = "differs"
    assert "*1.768*<sup>✗</sup> | *0.535* |" in written(table, tmp_path)["md"]


def test_a_caveat_of_one_cell_marks_that_cell(make_table, tmp_path):
    table = make_table("oscar-1")
    table.rows[1].cells["weat1"].caveats = [WHOLE_LIST_IN_THE_FIT]
    text = written(table, tmp_path)["md"]
    assert "| LP | 0.618<sup>f</sup> | 0.168 |" in text and "Flattered" in text


def test_a_caveat_is_one_mark_on_its_row_its_column_or_the_title(make_table, tmp_path):
    table = make_table("oscar-2")
    for row, column, cell in table.finished():
        cell.by_seed = {"1": 0}
        cell.budget = ["reduced: 5,000 pairs"] if row.id == "roberta-lp" else []
        cell.caveats = ["too easy"] if column.id == "dev" else []
    text = written(table, tmp_path)["md"]
    assert all(mark in text for mark in ("in NLI<sup>s</sup>", "| Dev<sup>a</sup> |", "| RoBERTa LP<sup>r</sup> |"))
    assert (text.count("<sup>"), text.count("Too easy."), text.count("5,000 pairs")) == (6, 1, 1)


def test_a_plain_cell_is_one_line_with_the_digits_that_its_interval_allows(make_table, tmp_path):
    table = make_table("oscar-1")
    table.plain = True
    table.rows[0].cells["weat1"].interval = (1.1, 1.9)
    assert "| Baseline | 1.77 ± 0.67 | 0.535 |" in written(table, tmp_path)["md"]


def test_other_concepts_do_not_borrow_the_names_of_the_papers_lists(make_table):
    stored = make_table("oscar-1").model_dump()
    stored["concepts"]["direction"] = "age"
    assert [column.label for column in Table(**stored).columns] == ["WEAT (1)", "WEAT (2)", "WEAT (3)", "ECT"]


def test_writing_a_table_imports_nothing_slow():
    code = f"import sys, {write_table.__module__}; print(*{{'matplotlib', 'pandas', 'scipy'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
