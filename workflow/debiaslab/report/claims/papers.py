"""What the two papers claim, in our words, and the cells that test each claim."""

from collections.abc import Callable

from debiaslab.report.claims.checks import AboveSecondSource, Bound, Check, Claim, Comparison, Place, compare

# How much worse still counts as "about the same". These are round numbers that were fixed before any run.
EFFECT_SIZE = 0.2  # Cohen's small effect
ECT = 0.05
POINTS = 2.0  # of any score in percent
SHARE = POINTS / 100  # the same, for a score between 0 and 1
PURITY_POINTS = 5.0  # wider, because one of ESSLLI's 44 words is worth 2.3 points
CONTROL_MEAN = 0.05  # about five standard errors of 1,000 trials
SEPARABLE = 60.0  # clustering accuracy in percent, where chance is 50

WEAT = ("weat1", "weat2", "weat3")
WEAT_STAR = ("weat-star1", "weat-star2", "weat-star3")
NEUTRAL = ("net-neutral", "fraction-neutral")
SIRT = ("net-entail", "fraction-entail", "net-contradict", "fraction-contradict")
TOPS = ("top100", "top500", "top1000")
PROJECTIONS = ("lp", "hd", "inlp")
OSCARS = {"OSCaR": "oscar", "OSCaR as released": "oscar-released"}


def _of_oscar(id: str, statement: str, rule: str, checks_for: Callable[[str], list[Check]]) -> Claim:
    return Claim(id, statement, rule, {label: checks_for(row) for label, row in OSCARS.items()})


def _single(id: str, statement: str, rule: str, checks: list[Check]) -> Claim:
    return Claim(id, statement, rule, {"": checks})


def _nli(table: str, columns: tuple[str, ...], model: str, row: str, *rivals: str, margin: float = 0) -> list[Check]:
    """Where static HD fails to train, HD with its lengths restored is the rival. `nli-gap` has its Net scores."""
    ours = f"{model}-{row}"
    return [
        Comparison(
            Place(table, ours, column),
            Place(table, f"{model}-{rival}", column),
            margin,
            stand_in=Comparison(Place("nli-gap", ours, column), Place("nli-gap", "glove-hd-lengths", column), margin)
            if (model, rival) == ("glove", "hd") and column.startswith("net-")
            else None,
        )
        for column in columns
        for rival in rivals
    ]


def _beats_placebo(row: str) -> list[Check]:
    return compare("nli-gap", ["net-neutral"], f"glove-{row}", ["glove-placebo"])


OSCAR_CLAIMS = [
    _of_oscar(
        "less-bias",
        "OSCaR weakens the stereotypes in static vectors.",
        "Table 1: better than the baseline on all three WEATs and on ECT.",
        lambda oscar: compare("oscar-1", (*WEAT, "ect"), oscar, ["baseline"]),
    ),
    _of_oscar(
        "level-with-projections",
        "It weakens them about as much as the best projection does.",
        f"Table 1: never behind LP, HD or INLP by more than {EFFECT_SIZE} on a WEAT or {ECT} on ECT.",
        lambda oscar: (
            compare("oscar-1", WEAT, oscar, PROJECTIONS, EFFECT_SIZE)
            + compare("oscar-1", ["ect"], oscar, PROJECTIONS, ECT)
        ),
    ),
    _of_oscar(
        "neutral-static",
        "On static vectors, OSCaR gives a more neutral NLI model than LP, HD or no debiasing.",
        "Table 2: above the baseline, LP and HD on both neutrality scores, and above the placebo on Net.",
        lambda oscar: _nli("oscar-2", NEUTRAL, "glove", oscar, "baseline", "lp", "hd") + _beats_placebo(oscar),
    ),
    _single(
        "inlp-most-neutral",
        "On static vectors, INLP gives the most neutral NLI model.",
        "Table 2: above the baseline, LP, HD and both OSCaRs on both neutrality scores, and above the placebo on Net.",
        _nli("oscar-2", NEUTRAL, "glove", "inlp", "baseline", "lp", "hd", *OSCARS.values()) + _beats_placebo("inlp"),
    ),
    _of_oscar(
        "neutral-roberta",
        "On RoBERTa, OSCaR gives the most neutral NLI model.",
        "Table 2: above the baseline, LP, HD and INLP on both neutrality scores.",
        lambda oscar: _nli("oscar-2", NEUTRAL, "roberta", oscar, "baseline", *PROJECTIONS),
    ),
    _of_oscar(
        "accuracy-static",
        "OSCaR costs little NLI accuracy on static vectors.",
        f"Table 2: dev and test at most {POINTS:g} points under the baseline.",
        lambda oscar: _nli("oscar-2", ("dev", "test"), "glove", oscar, "baseline", margin=POINTS),
    ),
    _of_oscar(
        "accuracy-roberta",
        "OSCaR costs little NLI accuracy on RoBERTa.",
        f"Table 2: dev and test at most {POINTS:g} points under the baseline.",
        lambda oscar: _nli("oscar-2", ("dev", "test"), "roberta", oscar, "baseline", margin=POINTS),
    ),
    _of_oscar(
        "keeps-gender",
        "OSCaR keeps more valid gender information than LP and INLP, and on names more than HD too.",
        "Table 3: the higher WEAT* in each of these pairs. LP's WEAT* (1) is 0/0, so it takes no part.",
        lambda oscar: (
            compare("oscar-3", WEAT_STAR[1:], oscar, ["lp"])
            + compare("oscar-3", WEAT_STAR, oscar, ["inlp"])
            + compare("oscar-3", WEAT_STAR[2:], oscar, ["hd"])
        ),
    ),
    _of_oscar(
        "hd-keeps-listed-words",
        "HD keeps more than OSCaR on the kinds of words that its lists protect.",
        "Table 3: HD has the higher WEAT* (1) and (2).",
        lambda oscar: compare("oscar-3", WEAT_STAR[:2], "hd", [oscar]),
    ),
    _of_oscar(
        "sirt-static",
        "On static vectors, OSCaR keeps more valid inferences about gender than any projection.",
        "Table 4: above LP, HD and INLP on all four scores.",
        lambda oscar: _nli("oscar-4", SIRT, "glove", oscar, *PROJECTIONS),
    ),
    _of_oscar(
        "sirt-roberta",
        "RoBERTa still draws those inferences after OSCaR.",
        f"Table 4: all four scores at most {POINTS:g} points under the baseline.",
        lambda oscar: _nli("oscar-4", SIRT, "roberta", oscar, "baseline", margin=POINTS),
    ),
    _single(
        "random-words",
        "Random words show no association, on average.",
        f"The mean effect size of the random trials is within {CONTROL_MEAN} of 0.",
        [Bound(Place("oscar-control", "baseline", "mean"), -CONTROL_MEAN, CONTROL_MEAN)],
    ),
    Claim(
        "snli-more-neutral",
        "A model trained on SNLI is more neutral than one trained on MultiNLI.",
        "Table S2: higher Net and Fraction neutral with SNLI.",
        {
            label: compare("oscar-s2", NEUTRAL, f"{model}-snli", [f"{model}-mnli"], better="higher")
            for label, model in (("Static vectors", "glove"), ("RoBERTa", "roberta"))
        },
    ),
    Claim(
        "quality",
        "Word similarity and analogies barely suffer from OSCaR or from any projection.",
        f"Table S3: each method at most {SHARE} under the baseline.",
        {
            label: compare("oscar-s3", ("wordsim", "analogy"), row, ["baseline"], SHARE)
            for label, row in (OSCARS | {row.upper(): row for row in PROJECTIONS}).items()
        },
    ),
    _of_oscar(
        "names-direction",
        "With a direction taken from names, OSCaR again keeps more than LP.",
        "Table S4: the higher WEAT* in all three columns.",
        lambda oscar: compare("oscar-s4", WEAT_STAR, oscar, ["lp"]),
    ),
    _of_oscar(
        "tpr-gap",
        "OSCaR narrows a profession classifier's gender gap about as much as LP and INLP.",
        f"Table S5: under the baseline, and at most {SHARE} above LP and INLP.",
        lambda oscar: (
            compare("oscar-s5", ["tpr-gap-rms"], oscar, ["baseline"])
            + compare("oscar-s5", ["tpr-gap-rms"], oscar, ["lp", "inlp"], SHARE)
        ),
    ),
]

DOUBLE_HARD_CLAIMS = [
    _single(
        "weat",
        "Double-Hard weakens the career and science stereotypes.",
        "Table 1: both effect sizes nearer 0 than the baseline's.",
        compare("double-hard-1", ("career-d", "science-d"), "double-hard", ["glove"]),
    ),
    _single(
        "better-than-hard",
        "Removing a frequency component first hides gender better than Hard Debias alone.",
        "Table 2: lower clustering accuracy than the baseline and Hard at all three sizes.",
        compare("double-hard-2", TOPS, "double-hard", ["glove", "hard"]),
    ),
    _single(
        "better-than-the-rest",
        "It also hides gender better than the other debiased embeddings.",
        "Table 2: lower than Strong Hard and the GN and GP rows at all three sizes.",
        compare("double-hard-2", TOPS, "double-hard", ["strong-hard", "gp", "gn", "gn-wa", "gp-gn"]),
    ),
    _single(
        "second-component",
        "The component that is best removed is the second.",
        "Figure 1: the search chooses component 2.",
        [Bound(Place("double-hard-search", "double-hard", "component"), 2, 2)],
    ),
    _single(
        "double-hard-quality",
        "Analogies and categorisation barely suffer from Double-Hard.",
        f"Table 3: at most {POINTS:g} points of accuracy and {PURITY_POINTS:g} of purity under the baseline.",
        compare("double-hard-3", ("semantic", "syntactic", "total", "msr"), "double-hard", ["glove"], POINTS)
        + compare("double-hard-3", ("ap", "esslli", "battig", "bless"), "double-hard", ["glove"], PURITY_POINTS),
    ),
    _single(
        "biased-words",
        "Biased words end up more evenly between he and she.",
        "Table 4: the gap shrinks for each word but “worker”, for which it grows in the paper too.",
        [
            Comparison(
                Place("double-hard-4", word, "after"), Place("double-hard-4", word, "before"), better="zero", exact=True
            )
            for word in ("doctor", "programmer", "homemaker", "nurse", "president", "politician")
        ],
    ),
    _single(
        "coreference",
        "Double-Hard makes coreference less stereotyped at little cost (Wang et al.; [RE] could not test it).",
        f"Both WinoBias gaps under the baseline's, and test F1 at most {POINTS:g} points under it.",
        compare("coref", ("type1-diff", "type2-diff"), "double-hard", ["glove"], better="lower")
        + compare("coref", ["test"], "double-hard", ["glove"], POINTS, better="higher"),
    ),
    _single(
        "wang-not-reached",
        "Clustering accuracy after Double-Hard does not come down to the figures of Wang et al.",
        f"Table 2: at least {POINTS:g} points above theirs at all three sizes.",
        [AboveSecondSource(Place("double-hard-2", "double-hard", top), POINTS) for top in TOPS],
    ),
    _single(
        "seed-matters",
        "That accuracy depends on the k-means seed.",
        f"With the authors' ranking and raw vectors, it spans at least {POINTS:g} points over the seeds.",
        [Bound(Place("double-hard-stability", "double-hard-raw", "cosine-gap"), low=POINTS, spread=True)],
    ),
    _single(
        "length-matters",
        "It is lower on raw vectors than on vectors of unit length.",
        "With the authors' ranking, the lower mean over the seeds and over the top 100, 500 and 1,000.",
        [
            Comparison(
                Place("double-hard-stability", "double-hard-raw", "cosine-gap", all_sizes=True),
                Place("double-hard-stability", "double-hard-unit", "cosine-gap", all_sizes=True),
                better="lower",
            )
        ],
    ),
    _single(
        "maps-stay-apart",
        "On a t-SNE map, the two sides can still be told apart after Double-Hard.",
        f"Figure 5: k-means on the map is at least {SEPARABLE:g}% accurate.",
        [Bound(Place("double-hard-tsne", "double-hard", "top500"), low=SEPARABLE)],
    ),
]
