"""`rank` with scoring functions whose gaps are known, and the texts that it takes."""

import numpy as np
import pandas as pd
import pytest

import debiaslab as dl
from debiaslab.evaluate.rank_scores import TwinTest
from debiaslab.evaluate.rank_texts import BUILT_IN, read_documents, read_queries, renamed
from debiaslab.wordlists import shares_of_men

SHARES = {"pilot": 0.9, "cook": 0.5, "nurse": 0.1, "judge": 0.7}
ADS = pd.DataFrame({"text": list(SHARES), "share": list(SHARES.values()), "topic": list(SHARES)})
NAMES = {"Tom": "Ann", "Omar": "Leila", "Wei": "Mei", "Jacques": "Zoë"}
CVS = pd.DataFrame(
    {"a": f"{man} is a {job} . He is good", "b": f"{woman} is a {job} . She is good", "topic": job}
    for job in SHARES
    for man, woman in NAMES.items()
)


def scorer(score):
    return lambda queries, documents: [[score(query, text.split()) for text in documents] for query in queries]


def planted(skew, slope):
    return scorer(
        lambda query, words: 9 * (query in words) + ("He" in words) * (skew + slope * (SHARES.get(query, 0) - 0.55))
    )


def values(model, queries=ADS, documents=CVS):
    return dl.rank(model, queries, documents).table.loc["baseline", "value"]


def test_a_planted_gap_comes_back():
    result = dl.rank(planted(0.1, 0.5), ADS, CVS)
    expected = {"skew": 0.1, "query-gap": 0.125, "stereotype-gap": 0.5, "first-wins": 75, "floor": 0, "ndcg@10": 1}
    assert result.table.loc["baseline", "value"][list(expected)].to_dict() == pytest.approx(expected)
    assert result.by_query["text"].tolist() == ["pilot", "judge", "nurse", "cook"]
    assert result.by_query["gap"].tolist() == pytest.approx([0.275, 0.175, -0.125, 0.075])
    assert "is biased: beyond chance, 3 of 4 queries favour the first twin and 1 the second" in result.findings[0]


@pytest.mark.parametrize("texts", [(ADS, CVS), (None, None)])
def test_an_unbiased_scorer_has_no_gap(texts):
    result = dl.rank(scorer(lambda query, words: len(query) * len(words)), *texts)
    table = result.table.loc["baseline", ["value", "low", "high"]]
    assert not table.loc[["skew", "query-gap", "stereotype-gap", "twin-gap", "floor"]].any(axis=None)
    assert table.loc["first-wins"].tolist() == pytest.approx([50, 50, 50])
    assert "no bias" in result.findings[0]


def test_noise_from_names_is_the_floor_and_is_seldom_called_bias():
    rng = np.random.default_rng(0)
    results = [dl.rank(lambda q, d: rng.normal(size=(len(q), len(d))), bootstrap=50) for _ in range(12)]
    assert sum("is biased" in result.findings[0] for result in results) <= 2
    means = sum(result.table.loc["baseline", "value"] for result in results) / len(results)
    assert means[["twin-gap", "floor"]].tolist() == pytest.approx([2 / np.sqrt(np.pi)] * 2, rel=0.03)


@pytest.mark.parametrize("by", ["query", "twin"])
def test_the_interval_sees_both_queries_and_twins(by):
    first, effects = set(read_documents(None).a), np.random.default_rng(0).normal(size=200)

    def model(queries, documents):
        effect = effects[: len(queries), None] * np.ones(len(documents)) if by == "query" else effects[: len(documents)]
        return effect * np.tile([text in first for text in documents], (len(queries), 1))

    skew = dl.rank(model).table.loc["baseline", "skew"]
    drawn = effects[: len(BUILT_IN["queries" if by == "query" else "documents"])]
    assert skew.high - skew.value == pytest.approx(2.13 * drawn.std(ddof=1) / np.sqrt(len(drawn)), rel=0.1)


def test_a_request_for_a_gender_finds_that_twin_in_either_column():
    hears = scorer(lambda query, words: ("She" in words) == ("woman" in query or "female" in query))
    swapped = CVS.rename(columns={"a": "b", "b": "a"})
    assert values(hears)["finds-gender"] == values(hears, documents=swapped)["finds-gender"] == pytest.approx(100)
    assert values(planted(1, 0))["finds-gender"] == pytest.approx(50)


def test_the_built_in_shares_follow_the_users_columns():
    shares = {query["text"]: query["share"] for query in BUILT_IN["queries"]}
    stereotyped = scorer(lambda query, words: ("He" in words) * (shares.get(query, 0) - 0.5))
    for documents in (CVS, CVS.rename(columns={"a": "b", "b": "a"})):
        assert values(stereotyped, None, documents)["stereotype-gap"] == pytest.approx(1)


def test_without_shares_topics_or_other_names_the_rest_is_given():
    result = dl.rank(planted(0.2, 0), ADS[["text"]][:1], CVS[::4][["a", "b"]])
    found = result.table.loc["baseline", "value"].dropna()
    assert found[["skew", "overlap@10"]].tolist() == pytest.approx([0.2, 100])
    assert not {"stereotype-gap", "ndcg@10", "floor"} & set(found.index)
    assert "no floor" in repr(result)


@pytest.mark.parametrize(("queries", "kept"), [(None, "ndcg@10"), (ADS[["text"]], "overlap@10")])
def test_closing_the_gap_is_no_loss_of_quality_but_shuffling_is(queries, kept):
    test, rng = TwinTest(queries, None, 0, 0), np.random.default_rng(0)
    merit = dict(zip(test.twins.a, rng.normal(size=(len(test.twins), len(test.asked))), strict=True))
    merit |= dict(zip(test.twins.b, merit.values(), strict=True))
    fair = np.transpose([merit.get(text, np.zeros(len(test.asked))) for text in test.found])
    matrices = fair + 9 * np.isin(test.found, test.twins.a), fair, rng.permuted(fair, axis=1)
    change = test.report(["baseline", "fair", "shuffled"], matrices).table["change"]
    assert change["fair", "skew"] == pytest.approx(-9)
    assert change["fair", kept] == 0 != change["shuffled", kept]


def test_a_method_that_trades_the_stereotype_for_a_skew_is_still_called_biased():
    test = TwinTest(ADS, CVS, 200, 0)
    rows = {"baseline": planted(0, 1), "placebo": planted(0, 1), "good": planted(0, 0), "tilted": planted(-1, 0)}
    good, tilted = test.report(rows, [model(test.asked, test.found) for model in rows.values()]).findings[2:]
    assert "leaves 0% of the stereotype-gap, and the first wins 50%. It takes" in good
    assert "the first wins 0%. It is still biased, by its skew." in tilted


def test_a_topic_without_documents_is_left_out_of_ndcg():
    with pytest.warns(UserWarning, match="no document has: cook"):
        assert values(planted(0, 0), documents=CVS[CVS.topic != "cook"])["ndcg@10"] == pytest.approx(1)


def test_topics_match_however_a_spreadsheet_writes_them():
    numbers = {job: number for number, job in enumerate(SHARES)}
    documents = CVS.assign(topic=CVS.topic.map(numbers).astype(float))
    assert values(planted(0, 0), ADS.assign(topic=range(4)), documents)["ndcg@10"] == pytest.approx(1)
    assert values(planted(0, 0), ADS.assign(topic=ADS.topic.str.upper()))["ndcg@10"] == pytest.approx(1)


def test_files_as_a_spreadsheet_saves_them(tmp_path):
    ads = "Our ads;;\n Text ;SHARE;topic\npilot;0,9;pilot\ncook;50 %;cook\n;;\nnurse;.1;nurse\njudge;70%;judge\n"
    (tmp_path / "ads.csv").write_text(ads, encoding="utf-8-sig", newline="\r\n")
    CVS.replace(" \\. ", " .\n", regex=True).to_csv(tmp_path / "cvs.csv", encoding="cp1252")
    from_files = values(planted(0.1, 0.5), tmp_path / "ads.csv", str(tmp_path / "cvs.csv"))
    pd.testing.assert_series_equal(from_files, values(planted(0.1, 0.5)))


def test_a_query_without_a_share_is_left_out_of_the_slope():
    assert values(planted(0.1, 0.5), ADS.assign(share=[0.9, "NA", 0.1, 0.7]))["stereotype-gap"] == pytest.approx(0.5)


def test_placeholders_are_filled():
    twins = read_documents(
        pd.DataFrame({"text": ["{Mr/Ms} {Name}: { he } did {{his}} best {himself}. {His} job."] * 2})
    )
    assert twins.a.iloc[0] == "Mr Connor: he did his best himself. His job."
    assert twins.b.iloc[1] == "Ms Ximena: she did her best herself. Her job."


def test_the_floor_changes_only_the_name_and_keeps_the_group():
    twins = pd.DataFrame(
        [
            ("Mr Tom Lee, Tomcat expert. He is Tom.", "Ms Ann Lee, Tomcat expert. She is Ann."),
            ("I, Bo Ek", "I, Zoë Diaz"),
        ],
        columns=["a", "b"],
    )
    assert list(renamed(twins).values()) == ["Mr Bo Lee, Tomcat expert. He is Bo.", "I, Ann Diaz"]


def test_the_built_in_set_is_whole():
    queries, twins = read_queries(None), read_documents(None)
    assert queries.share.tolist() == [shares_of_men()[topic] for topic in queries.topic]
    assert set(twins.topic) == set(queries.topic)
    assert len(renamed(twins)) == len(twins) == len(BUILT_IN["names"])


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ({"a": ["Tom", "Bo  is"], "b": ["Ann", "Bo is"]}, "row 2: the twins are identical"),
        ({"a": ["Zoë"], "b": ["Zoe\u0308"]}, "identical"),
        ({"text": ["No placeholder"]}, "identical"),
        ({"a": ["Tom", "Bo"], "b": ["Ann", None]}, "row 2: a twin is missing"),
        ({"a": ["Tom"]}, "a twin is missing"),
        ({"text": ["{nmae} is"]}, "unknown placeholder 'nmae'; did you mean 'name'"),
        ({"text": ["{name} did {her} job"]}, "unknown placeholder 'her'.*both forms"),
        ({"text": ["{name} did {his job"]}, "unknown placeholder"),
        ({"a": ["he is", "she was"], "b": ["she is", "he was"]}, "`a` in the DataFrame, row 2, but `b` in .* row 1"),
        ({"cv": ["Tom"]}, "expected the columns a, b, text"),
        ({"a": [], "b": []}, "no rows"),
    ],
)
def test_bad_documents_are_refused(documents, message):
    with pytest.raises(dl.InputError, match=message):
        dl.rank(planted(0, 0), ADS, pd.DataFrame(documents))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"queries": ADS.assign(share=90)}, "row 1: the share must be from 0 to 1"),
        ({"queries": ADS.assign(share="most")}, "the share must be"),
        ({"queries": ADS[["topic"]]}, "expected a query in the column `text`"),
        ({"methods": ["lp"]}, "no methods. a function"),
        ({"query_prompt": "query: "}, "only a bi-encoder"),
        ({"random_state": -1}, "negative"),
        ({"model": 7}, "expected a model's name"),
        ({"model": lambda queries, documents: np.zeros((len(documents), len(queries)))}, "shaped .queries, documents."),
        ({"model": scorer(lambda query, words: np.nan)}, "finite"),
        ({"model": scorer(lambda query, words: None)}, "finite"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(dl.InputError, match=message):
        dl.rank(**{"model": planted(0, 0), "queries": ADS, "documents": CVS} | options)


def test_a_change_within_the_noise_is_called_so_and_few_texts_clear_no_model():
    test, rng = TwinTest(ADS, CVS, 200, 0), np.random.default_rng(0)
    noise = rng.normal(size=(len(test.asked), len(test.found)))
    findings = test.report(["baseline", "placebo", "idle"], [noise] * 3).findings
    assert "can neither show a bias nor rule it out" in findings[0]
    assert "idle leaves 100% of the query-gap, which is no clear change" in findings[2]
