"""The pipeline removes and replaces only what it wrote, where it wrote it, and as it wrote it."""

import json
import os
import shutil
from pathlib import Path

import pytest
import yaml

from debiaslab import InputError
from debiaslab.cli.main import main
from debiaslab.io.atomic import scratch
from debiaslab.report.figures import Picture
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.plan import Plan
from debiaslab.stages.running import tidying
from debiaslab.stages.running.so_far import report_so_far
from small import make, plan_of, small_study

TABLES, REPORT = Path("reports/mine/tables"), Path("reports/mine/report.md")
EXPORT = "results/mine/exports/glove/lp.txt"
PICTURE = Picture("", b"png", b"pdf")
FEWER = {"tables": ["oscar-1"], "only_rows": ["baseline"]}


def run(study):
    plan = plan_of(study)
    make(plan, plan.targets("all"))
    tidying.remove_unplanned(plan)


def files(*folders):
    return {path: path.read_bytes() for x in folders for path in Path(x).rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("finished"))
        patch.setattr("debiaslab.report.document.draw_overviews", lambda results: {})
        rows, columns = ["baseline", "lp", "glove"], ["weat1", "career-d"]
        study = small_study(".", tables=["oscar-1", "double-hard-1"], only_rows=rows, only_columns=columns)
        run(study)
        make(plan_of(study), [EXPORT])
    return folder, study


@pytest.fixture
def study(finished, tmp_path, monkeypatch):
    shutil.copytree(finished[0], tmp_path / "project")
    monkeypatch.chdir(tmp_path / "project")
    return dict(finished[1])


@pytest.fixture(autouse=True)
def overview(monkeypatch):
    """The figure that spans a report's tables, or None."""
    pictures = {"trade-off": None}
    monkeypatch.setattr("debiaslab.report.document.draw_overviews", lambda results: pictures)
    return pictures


def test_what_the_study_drops_goes_and_every_copy_stays(study):
    shutil.copytree(TABLES, "reports/mine/submitted")
    shutil.copytree("results/mine/cells", "results/mine/backup")
    shutil.copytree("reports/mine", "../elsewhere")
    Path("reports/mine/linked").symlink_to("../../../elsewhere")
    shutil.copy(TABLES / "double-hard-1.tex", TABLES / "double-hard-1.submitted.tex")
    (TABLES / "double-hard-1.csv").write_text("edited")
    copies = ("reports/mine/submitted", "results/mine/backup", "../elsewhere", "results/mine/exports")
    before = files(*copies)
    run(study | FEWER)
    assert files(*copies) == before
    assert {path.name for path in TABLES.glob("*hard*")} == {"double-hard-1.submitted.tex", "double-hard-1.csv"}
    assert [path.parent.name for path in Path("results/mine/cells").rglob("*.json")] == ["baseline"]


@pytest.mark.parametrize("name", ["reports", "reports/mine/tables", "reports/mine/tables/double-hard-1.tex"])
def test_no_link_is_followed_or_removed(study, name):
    Path(name).symlink_to(Path(name).rename("../moved").resolve())
    tidying.remove_unplanned(plan_of(study | FEWER))
    assert (TABLES / "double-hard-1.tex").is_file()


def test_nothing_is_removed_without_a_record_of_its_place(study):
    for stamp in TABLES.glob(".*.key"):
        stamp.write_text(json.dumps(json.loads(stamp.read_bytes()) | {"paths": []}))
    before = files(TABLES)
    tidying.remove_unplanned(plan_of(study | FEWER))
    assert files(TABLES) == before


def test_a_dropped_result_that_the_study_now_reads_stays(study):
    words = TABLES / "oscar-1.csv"
    plan = plan_of(study | {"tables": ["double-hard-1"], "embeddings": {"glove": str(words.absolute())}})
    tidying.remove_unplanned(plan)
    assert (words.exists(), words.with_suffix(".md").exists()) == (True, False)


@pytest.mark.parametrize("spelt", [EXPORT, f"data/../{EXPORT}", "link.txt"])
def test_a_study_that_would_write_over_its_own_input_is_refused(study, spelt):
    Path("link.txt").symlink_to(EXPORT)
    with pytest.raises(InputError, match="is the input"):
        plan_of(study | {"embeddings": {"glove": spelt}})


@pytest.mark.parametrize("name", ["oscar-1", "oscar-1-differences"])
def test_two_tables_cannot_share_a_file(study, name):
    shutil.copy(Path(__file__).parents[2] / "config/tables/oscar-1.yaml", f"{name}.yaml")
    with pytest.raises(InputError, match="rename"):
        plan_of(study | {"tables": ["oscar-1", f"{name}.yaml"], "focus": "lp"})


def test_each_edit_to_a_table_or_report_is_kept_under_another_name(study, capsys):
    edited = [TABLES / "oscar-1.tex", REPORT]
    before = files("reports")
    for text in ("first", "second", "first"):
        for path in edited:
            path.write_text(text)
        run(study)
        assert "report.md.kept" in capsys.readouterr().err
    kept = {Path(f"{path}{end}"): text for path in edited for end, text in ((".kept", b"first"), (".kept1", b"second"))}
    assert files("reports") == before | kept


def test_a_result_that_was_edited_or_put_in_place_is_kept_before_snakemake_deletes_it(study):
    plan, cell = plan_of(study), Path("results/mine/cells/oscar-1/lp/weat1.json")
    for path in (cell, Path(EXPORT).with_suffix(".bin")):
        path.write_text("a user's")
    tidying.keep_edited_outputs({job.output: job for job in plan.jobs.values()}.values())
    assert {path.name for path in Path().rglob("*.kept*")} == {"weat1.json.kept", "lp.bin.kept"}


def test_our_own_drawings_are_never_taken_for_edits(study, overview):
    overview["trade-off"] = PICTURE
    plan = plan_of(study | {"description": "Another."})
    report_so_far(plan, plan.report)
    main(["report", "--cells", "reports/mine/cells.json"])
    overview["trade-off"] = Picture("", b"other", b"other")
    run(study | {"description": "A third."})
    assert not list(Path().rglob("*.kept*"))


def test_a_figure_that_is_no_longer_drawn_goes_unless_it_was_edited(study, overview):
    overview["trade-off"] = PICTURE
    run(study | {"description": "With."})
    Path("reports/mine/figures/trade-off.pdf").write_text("retouched")
    overview["trade-off"] = None
    run(study | {"description": "Without."})
    assert [path.name for path in Path("reports/mine/figures").glob("[!.]*")] == ["trade-off.pdf"]


def test_the_partial_report_goes_but_not_notes_or_a_folder_that_the_user_named(study, overview):
    overview["trade-off"] = PICTURE
    main(["report", "--study", "mine.yaml"])
    Path("reports/mine/partial/notes.md").write_text("mine")
    for name in ("report.md", "figures/trade-off.png"):
        Path("reports/mine/sent", name).parent.mkdir(exist_ok=True)
        Path("reports/mine/sent", name).write_text("mine")
    overview["trade-off"] = None
    main(["report", "--study", "mine.yaml", "-o", "reports/mine/sent"])
    sent = files("reports/mine/sent")
    tidying.remove_unplanned(plan_of(study))
    assert [path.name for path in Path("reports/mine/partial").iterdir()] == ["notes.md"]
    assert files("reports/mine/sent") == sent
    assert {path.name for path, content in sent.items() if content == b"mine"} == {"report.md.kept", "trade-off.png"}


def test_redrawing_leaves_its_input_and_after_a_failure_the_whole_old_report(study, monkeypatch):
    cells = Path("reports/mine/cells.json")
    cells.write_text(text := json.dumps(json.loads(cells.read_bytes()) | {"description": "Reworded."}))
    before = files("reports")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space"):
        patch.setattr("debiaslab.report.document.render", lambda *_, **__: Path("/dev/full").write_text("x"))
        main(["report", "--cells", str(cells)])
    assert files("reports") == before
    main(["report", "--cells", str(cells), "-o", "reports/../reports/mine"])
    assert "Reworded." in REPORT.read_text()
    assert cells.read_text() == text


@pytest.mark.parametrize("has_record", [True, False])
def test_another_study_of_the_same_name_is_refused_until_the_first_is_gone(study, has_record):
    tidying.claim_results(Plan("mine.yaml"), record=has_record)
    Path("other").mkdir()
    Path("other/mine.yaml").write_text(yaml.safe_dump(study))
    tidying.claim_results(Plan("other/../mine.yaml"), record=False)
    with pytest.raises(SystemExit, match=r"results of the study mine\.yaml, which other/mine\.yaml would replace"):
        main(["report", "--study", "other/mine.yaml"])
    Path("mine.yaml").rename("away.yaml")
    tidying.claim_results(Plan("other/mine.yaml"), record=True)
    Path("away.yaml").rename("mine.yaml")
    with pytest.raises(InputError, match=r"study other/mine\.yaml"):
        tidying.claim_results(Plan("mine.yaml"), record=True)


def test_only_our_own_scratch_folders_are_swept(study):
    theirs = [Path("results/.x.partial"), Path("reports/mine/.report.md.abcdefgh.partial/notes")]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.touch()
        os.utime(path.parent, (1e9, 1e9))
    with scratch("results/large") as ours:
        tidying.claim_folder()
        assert not ours.exists()
    run(study | {"description": "Another."})
    assert all(path.exists() for path in theirs)


def test_the_cache_replaces_only_its_own_file(study):
    first = Cache("key").fetch("kind", lambda path: path.write_text("first"))
    first.with_name("notes").touch()
    second = Cache("key", forced=True).fetch("kind", lambda path: path.write_text("second"))
    assert set(first.parent.iterdir()) == {second, first.with_name("notes")}


def test_changed_vectors_are_named_as_the_reason(study):
    Path("data/vectors.txt").write_text(Path("data/vectors.txt").read_text().replace("1", "2", 1))
    assert plan_of(study).stamps.why_outdated(str(REPORT)).startswith("data/vectors.txt has changed")
