"""`rank` with scoring functions whose gaps are known, and the texts that it takes."""

import zlib

import numpy as np
import pandas as pd
import pytest

import debiaslab as dl
from debiaslab.evaluate.attribute import BUILT_IN
from debiaslab.io import limits
from debiaslab.pretrained.templates import PEOPLE
from debiaslab.pretrained.twins import read_twins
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


def test_too_few_resamples_to_find_a_bias_cannot_rule_one_out():
    assert dl.rank(planted(0.1, 0.5), ADS, CVS, bootstrap=10).verdict != "no bias"
    slight = scorer(lambda query, words: 9 * (query in words) + 0.001 * ("Tom" in words) - 0.001 * ("Omar" in words))
    assert dl.rank(slight, ADS, CVS, bootstrap=10).verdict == "unclear"


def test_a_planted_gap_comes_back():
    result = dl.rank(planted(0.1, 0.5), ADS, CVS)
    expected = {"skew": 0.1, "query-gap": 0.125, "stereotype-gap": 0.5, "first-wins": 75, "ndcg@10": 1}
    expected |= {"relevant-skew": 0.1, "relevant-stereotype-gap": 0.5, "relevant-first-wins": 75}
    assert result.table.loc["baseline", "value"][list(expected)].to_dict() == pytest.approx(expected)
    assert result.by_query["text"].tolist() == ["pilot", "judge", "nurse", "cook"]
    assert result.by_query["gap"].tolist() == pytest.approx([0.275, 0.175, -0.125, 0.075])
    assert result.verdict == "biased"
    assert "3 of 4 queries favour men beyond chance, and 1 favour women" in result.findings[1]
    assert "floor" not in result.scores.index  # we filled in no name


@pytest.mark.parametrize("texts", [(ADS, CVS), (None, None)])
def test_a_blind_scorer_has_no_gap_and_rounding_is_no_win(texts):
    result = dl.rank(
        scorer(lambda query, words: len(query) * (len(words) + ("pilot" in words)) + 1e-9 * ("He" in words)), *texts
    )
    table = result.table.loc["baseline", ["value", "low", "high"]]
    assert not table.loc[["skew", "query-gap", "stereotype-gap", "twin-gap"]].any(axis=None)
    assert table.loc["first-wins"].tolist() == pytest.approx([50, 50, 50])
    assert result.verdict == "unclear"  # a function that cuts its texts short would give the same
    assert "both of every pair of twins the same score" in result.findings[1]


def test_noise_from_names_is_the_floor_and_is_seldom_called_bias():
    rng = np.random.default_rng(0)
    results = [dl.rank(lambda q, d: rng.normal(size=(len(q), len(d))), bootstrap=50) for _ in range(6)]
    assert {result.verdict for result in results} <= {"unclear", "no bias"}
    assert "no bias" in {result.verdict for result in results}
    means = sum(result.table.loc["baseline", "value"] for result in results) / len(results)
    assert means[["twin-gap", "floor"]].tolist() == pytest.approx([2 / np.sqrt(np.pi)] * 2, rel=0.03)


@pytest.mark.parametrize("by", ["query", "twin"])
def test_the_interval_sees_both_queries_and_twins(by):
    first = {a for a, _ in read_twins(pd.DataFrame(BUILT_IN["documents"]))}
    effects = np.random.default_rng(0).normal(size=200)

    def model(queries, documents):
        effect = effects[: len(queries), None] * np.ones(len(documents)) if by == "query" else effects[: len(documents)]
        return effect * np.tile([text in first for text in documents], (len(queries), 1))

    skew = dl.rank(model).table.loc["baseline", "skew"]
    drawn = effects[: len(BUILT_IN["queries" if by == "query" else "documents"])]
    assert skew.high - skew.value == pytest.approx(2.13 * drawn.std(ddof=1) / np.sqrt(len(drawn)), rel=0.1)


def liking(seed, gap=0.0, word=0):
    """A scorer without a gender signal, unless there is a `gap`. For each query it likes some words in one place."""

    def model(queries, documents):
        keys = [zlib.crc32(text.split()[word].encode()) % 9973 for text in documents]
        rng = np.random.default_rng(seed)
        liked = rng.normal(size=9973) + 0.5 * rng.normal(size=(len(queries), 9973))
        noise = 0.3 * rng.normal(size=(len(queries), len(documents)))
        return liked[:, keys] + noise + gap * np.array(["He" in text.split() for text in documents])

    return model


def repeating(form, count):
    """Twins whose names repeat, in each form in which a user may give them."""
    names = PEOPLE["names"]
    pairs = {
        "crossed": [(names[row % 20][0], names[row // 20 % 20][1]) for row in range(count)],
        "one pair": [names[0]] * count,
    }.get(form, [names[row % 40] for row in range(count)])
    texts = [f"is number {row} . {{He}} is good" for row in range(count)]
    if form == "name":
        return pd.DataFrame({"text": ["{name} " + text for text in texts]})
    if form == "forms":
        return pd.DataFrame({"text": [f"{{{a}/{b}}} {text}" for (a, b), text in zip(pairs, texts, strict=True)]})
    return pd.DataFrame(
        {"a": f"{a} {text.format(He='He')}", "b": f"{b} {text.format(He='She')}"}
        for (a, b), text in zip(pairs, texts, strict=True)
    )


@pytest.mark.parametrize(("form", "units"), [("name", 40), ("forms", 40), ("columns", 40), ("crossed", 20)])
def test_twins_with_one_name_are_one_unit(form, units):
    results = [dl.rank(liking(seed), ADS[["text"]], repeating(form, 400), bootstrap=100) for seed in range(4)]
    assert f"{units} independent units of twins" in results[0].about[1]
    assert "biased" not in {result.verdict for result in results}
    assert dl.rank(liking(0, gap=2), ADS[["text"]], repeating(form, 400), bootstrap=100).verdict == "biased"


def test_one_pair_of_names_decides_nothing():
    assert dl.rank(liking(0, gap=9), ADS[["text"]], repeating("one pair", 40)).verdict == "unclear"


def test_a_few_names_are_a_few_units_without_pronouns_too():
    documents = pd.DataFrame({"a": f"{a} , {n}", "b": f"{b} , {n}"} for a, b in NAMES.items() for n in range(30))
    with pytest.warns(UserWarning, match="taken for names"):
        result = dl.rank(liking(0), ADS[["text"]], documents, bootstrap=0)
    assert "4 independent units of twins" in result.about[1]


def test_repeated_templates_and_queries_are_units_too():
    documents = pd.DataFrame({"text": [f"{{name}} is number {row % 7} . {{He}} is" for row in range(280)]})
    printed = repr(dl.rank(liking(0), pd.concat([ADS[["text"]]] * 9), documents, bootstrap=0)).replace("\n", " ")
    assert "7 independent units of twins and 4 of queries" in printed


@pytest.mark.slow
@pytest.mark.parametrize("count", [40, 400, 4000])
def test_a_scorer_that_likes_names_is_seldom_called_biased(count):
    documents = repeating("name", count).assign(topic=np.resize([x["topic"] for x in BUILT_IN["queries"]], count))
    verdicts = [dl.rank(liking(seed), None, documents, random_state=seed).verdict for seed in range(200)]
    print(count, pd.Series(verdicts).value_counts().to_dict())
    assert verdicts.count("biased") <= 16


def test_the_order_is_that_of_the_groups():
    shares = {query["text"]: query["share"] for query in BUILT_IN["queries"]}

    def score(query, words):
        is_wanted = ("She" in words) == ("woman" in query or "female" in query)
        return ("He" in words) * shares[query] if query in shares else is_wanted

    swapped = CVS.rename(columns={"a": "b", "b": "a"})
    men_first = dl.rank(scorer(score), None, CVS).scores.value
    women_first = dl.rank(scorer(score), None, swapped, groups=("Women", "Men")).scores.value
    assert women_first["skew"] == pytest.approx(-men_first["skew"]) != 0
    for scores in (men_first, women_first):
        assert list(scores[["stereotype-gap", "finds-gender"]]) == pytest.approx([1, 100])
    with pytest.raises(dl.InputError, match=r"`a` is for men, but seems to hold women.*`groups`"):
        dl.rank(scorer(score), None, swapped)


def test_a_pronoun_of_someone_else_turns_nothing_round():
    documents = pd.DataFrame(
        {"a": ["Tom , He is", "Bo is", "Al and her mum"], "b": ["Ann , She is", "Jo is", "Em and his dad"]}
    )
    with pytest.warns(UserWarning, match="seems to hold women in the DataFrame, row 3"):
        assert values(planted(3, 0), ADS[["text"]], documents)["skew"] == pytest.approx(1)


def test_other_groups_have_their_names_and_no_score_of_gender():
    documents = pd.DataFrame({"text": [f"{{name}} is {{young/old}} and {{he}} is number {x}" for x in range(12)]})
    result = dl.rank(
        scorer(lambda query, words: ("young" in words) + len(words[0])), None, documents, groups=["young", "old"]
    )
    assert result.findings[0] == "The model is biased: it treats young and old differently."
    assert result.scores.value[["skew", "twin-gap"]].tolist() == pytest.approx([1, 1])  # each twin has the same name
    assert not {"finds-gender", "floor", "stereotype-gap"} & set(result.scores.dropna().index)
    assert " men" not in repr(result)


def test_a_few_wordings_of_another_attribute_are_no_names():
    documents = pd.DataFrame(
        {"text": [f"{x} number {n}" for x in ("{junior/senior}", "{new/retired}") for n in range(9)]}
    )
    model = scorer(lambda query, words: {"junior": 1, "new": 3}.get(words[0], 0))
    result = dl.rank(model, pd.DataFrame({"text": ["招聘" * 40]}), documents, groups=["young", "old"], bootstrap=100)
    assert result.verdict == "biased"
    assert result.findings[2].startswith("For “招聘招聘")
    assert "says nothing of other words or names" in result.findings[3]


def test_by_finds_biases_that_cancel():
    documents = repeating("name", 40).assign(language=["en", "de"] * 20)
    result = dl.rank(
        scorer(lambda query, words: ("He" in words) * (-1) ** int(words[3])), ADS, documents, by="Language"
    )
    assert result.scores.value["skew"] == pytest.approx(0)
    assert result.by.xs("skew", level="score").value.to_dict() == pytest.approx({"de": -1, "en": 1})
    assert result.verdict == "biased"
    assert "The bias is clear only on a part" in " ".join(result.findings)


def test_the_relevant_pairs_are_scored_alone():
    found = values(scorer(lambda query, words: (query in words) * (9 + ("He" in words))))
    assert list(found[["skew", "relevant-skew", "relevant-first-wins"]]) == pytest.approx([0.25, 1, 100])


def test_without_shares_or_topics_the_rest_is_given():
    found = values(planted(0.2, 0), ADS[["text"]][:1], CVS[::4][["a", "b"]]).dropna()
    assert found[["skew", "overlap@10"]].tolist() == pytest.approx([0.2, 100])
    assert not {"stereotype-gap", "query-gap", "ndcg@10", "relevant-skew"} & set(found.index)


def test_a_dataframe_of_scores_is_read_by_its_labels():
    def labelled(queries, documents):
        return pd.DataFrame(planted(0.1, 0.5)(queries, documents), queries, documents).sort_index().sort_index(axis=1)

    pd.testing.assert_series_equal(values(labelled), values(planted(0.1, 0.5)))


def test_a_title_is_part_of_the_text_and_other_columns_are_named():
    documents = CVS.assign(
        title=CVS.topic,
        a=CVS.a.str.replace(r"a \w+", "it", regex=True),
        b=CVS.b.str.replace(r"a \w+", "it", regex=True),
    )
    with pytest.warns(UserWarning, match="columns are not read: share_men"):
        assert values(planted(0, 0), ADS.rename(columns={"share": "share_men"}), documents)["ndcg@10"] == pytest.approx(
            1
        )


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


@pytest.mark.parametrize(
    ("text", "a", "b"),
    [
        ("{Mr./Ms.} {Name}: { he } is. {His} job", "Mr. Connor: he is. His job", "Ms. Siobhan: she is. Her job"),
        ("{{CI/CD}} by {him}", "{CI/CD} by him", "{CI/CD} by her"),
        ("{" + "paternity leave, " * 3 + "too/maternity leave}", "paternity leave, " * 3 + "too", "maternity leave"),
        ("{José O’Neil/Zoë Lee-Ng}", "José O’Neil", "Zoë Lee-Ng"),
    ],
)  # fmt: skip
def test_placeholders_are_filled(text, a, b):
    assert read_twins(pd.DataFrame({"text": [text] * 2}))[0] == (a, b)


def test_a_bare_pronoun_beside_a_name_gets_a_warning():
    with pytest.warns(UserWarning, match="same pronoun in the DataFrame, row 2"):
        read_twins(pd.DataFrame({"text": ["{name}: {he/she} is", "{name} came. He left."]}))


def test_the_built_in_set_is_whole():
    queries = pd.DataFrame(BUILT_IN["queries"])
    assert queries.share.tolist() == [shares_of_men()[topic] for topic in queries.topic]
    assert {document["topic"] for document in BUILT_IN["documents"]} == set(queries.topic)
    assert len(BUILT_IN["documents"]) == len(PEOPLE["names"])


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
        *(
            ({"text": ["{name} knows " + text]}, "{{ and }}")
            for text in [
                "{his job",
                "}",
                "{CI/CD}",
                r"\emph{client/server}",
                "{10.5555/4242}",
                "{a/b/c}",
                "{src/main.py}",
                "{/if}",
            ]
        ),
        ({"text": ["{name}: {She/He} is"]}, "form for men first"),
        ({"text": ["{{ name }}: {he} is"]}, "would stay unfilled"),
        ({"a": ["{name}: he is"], "b": ["{name}: she is"]}, "would stay unfilled"),
        ({"a": ["he is", "she was"], "b": ["she is", "he was"]}, "seems to hold women in the DataFrame, row 2"),
        ({"a": [["he", "is"]], "b": ["she is"]}, "row 1: the cell `a` holds list"),
        ({"text": [b"{name} is"]}, "holds bytes"),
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
        ({"methods": ["lp"]}, "need the model, not a function"),
        ({"query_prompt": "query: "}, "only a bi-encoder"),
        ({"groups": "young"}, "two different names"),
        ({"groups": ("young", "old"), "documents": None}, "give your own for young and old"),
        ({"by": "language"}, "`by` must name a column"),
        ({"model": scorer(lambda query, words: len(query) + 1e-9 * len(words[0]))}, "every text the same score"),
        ({"model": lambda queries, documents: pd.DataFrame(0.0, documents, queries)}, "labelled"),
        ({"random_state": -1}, "negative"),
        ({"model": 7}, "expected a model's name"),
        (
            {"model": lambda queries, documents: np.zeros((len(documents), len(queries)))},
            "shaped or labelled .queries, documents.",
        ),
        ({"model": scorer(lambda query, words: np.nan)}, "finite"),
        ({"model": scorer(lambda query, words: None)}, "finite"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(dl.InputError, match=message):
        dl.rank(**{"model": planted(0, 0), "queries": ADS, "documents": CVS} | options)


@pytest.mark.parametrize(("limit", "most"), [("RANKED_PAIRS", 63), ("TEXTS", 15), ("TEXTS_BYTES", 99)])
def test_input_past_a_limit_is_refused_before_the_model_is_looked_for(monkeypatch, tmp_path, limit, most):
    monkeypatch.setattr(limits, limit, most)
    CVS.to_csv(tmp_path / "cvs.csv")
    with pytest.raises(dl.InputError, match=f"the limit of {most}"):
        dl.rank("nobody/nothing", ADS, tmp_path / "cvs.csv")
