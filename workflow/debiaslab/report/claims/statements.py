"""What the papers claim, in our words, what we ask beyond them, and the cells that test each claim."""

from collections.abc import Callable

from debiaslab.report.claims.criteria import Beats, Bound, Check, Claim, Place, Spread, compare
from debiaslab.report.selectivity import LEFT_AND_KEPT, LISTS

# How much worse still counts as "about the same". These are round numbers that were fixed before any run.
EFFECT_SIZE = 0.2  # Cohen's small effect
ECT = 0.05
POINTS = 2.0  # of any score in percent
SHARE = POINTS / 100  # the same, for a score between 0 and 1
PURITY_POINTS = 5.0  # wider, because one of ESSLLI's 44 words is worth 2.3 points
TENTH = 10.0  # of the original stereotype or gender, and of the NLI gaps' 100 points; set with their scores in view
CONTROL_MEAN = 0.05  # about five standard errors of 1,000 trials
SEPARABLE = 60.0  # clustering accuracy in percent, where chance is 50

WEAT = ("weat1", "weat2", "weat3")
WEAT_STAR = ("weat-star1", "weat-star2", "weat-star3")
NEUTRAL = ("net-neutral", "fraction-neutral")
SIRT = ("net-entail", "fraction-entail", "net-contradict", "fraction-contradict")
TOPS = ("top100", "top500", "top1000")
PROJECTIONS = ("lp", "hd", "inlp")
OSCARS = {"as printed": "oscar", "as released": "oscar-released"}
METHODS = {f"OSCaR {form}": row for form, row in OSCARS.items()} | {"LP": "lp", "HD": "hd", "INLP": "inlp"}


def _of_oscar(topic: str, statement: str, rule: str, checks_for: Callable[[str], list[Check]]) -> Claim:
    return Claim(topic, statement, rule, {label: checks_for(row) for label, row in OSCARS.items()})


def _single(topic: str, statement: str, rule: str, checks: list[Check]) -> Claim:
    return Claim(topic, statement, rule, {"": checks})


def _nli(table: str, columns: tuple[str, ...], model: str, row: str, *rivals: str, margin: float = 0) -> list[Check]:
    """Where HD fails to train, HD with its lengths restored is the rival. `nli-gap` has its Net scores."""
    ours = f"{model}-{row}"
    return [
        Beats(
            Place(table, ours, column),
            Place(table, f"{model}-{rival}", column),
            margin,
            stand_in=Beats(Place("nli-gap", ours, column), Place("nli-gap", f"{model}-hd-lengths", column), margin)
            if rival == "hd" and column.startswith("net-")
            else None,
        )
        for column in columns
        for rival in rivals
    ]


def _beats_placebo(row: str) -> list[Check]:
    return compare("nli-gap", ["net-neutral"], f"glove-{row}", ["glove-placebo"])


def _lowers(column: str, statement: str) -> Claim:
    return Claim(
        f"the {column.replace('-', ' ')}",
        statement,
        f"The paired gap: nearer 0 than the baseline and the placebo. Within {TENTH:g} points is no effect.",
        {
            label: compare("nli-gap", [column], f"glove-{row}", ["glove-baseline", "glove-placebo"], negligible=TENTH)
            for label, row in (METHODS | {"HD with lengths": "hd-lengths", "Selective": "selective"}).items()
        },
    )


OSCAR_MAIN = _of_oscar(
    "OSCaR's selectivity",
    "Main claim: OSCaR removes as much bias as projection, and keeps more gender.",
    f"On both pairs of lists, and words that it did not see: at most {TENTH:g} points more stereotype left than LP, "
    f"and more gender kept. Keeping within {TENTH:g} points of LP is no effect.",
    lambda oscar: (
        compare(LEFT_AND_KEPT, [lists.left for lists in LISTS], oscar, ["lp"], TENTH)
        + compare(LEFT_AND_KEPT, [lists.kept for lists in LISTS], oscar, ["lp"], negligible=TENTH)
    ),
)
DOUBLE_HARD_MAIN = _single(
    "the frequency component",
    "Main claim: removing a frequency component first hides gender better than Hard Debias alone.",
    "On words that did not choose the component: lower clustering accuracy than the baseline and Hard. "
    f"Within {POINTS:g} points is no effect.",
    compare("double-hard-held-out", ["next1000"], "double-hard", ["hard", "glove"], negligible=POINTS),
)

OSCAR_CLAIMS = [
    OSCAR_MAIN,
    _of_oscar(
        "better WEAT and ECT",
        "OSCaR improves WEAT and ECT.",
        f"Table 1: better than the baseline on each WEAT and on ECT. Within {EFFECT_SIZE} or {ECT} is no effect.",
        lambda oscar: (
            compare("oscar-1", WEAT, oscar, ["baseline"], negligible=EFFECT_SIZE)
            + compare("oscar-1", ["ect"], oscar, ["baseline"], negligible=ECT)
        ),
    ),
    _of_oscar(
        "WEAT and ECT on a par with projections",
        "OSCaR improves WEAT and ECT about as much as any projection.",
        f"Table 1: never behind LP, HD or INLP by more than {EFFECT_SIZE} on a WEAT or {ECT} on ECT.",
        lambda oscar: (
            compare("oscar-1", WEAT, oscar, PROJECTIONS, EFFECT_SIZE)
            + compare("oscar-1", ["ect"], oscar, PROJECTIONS, ECT)
        ),
    ),
    _of_oscar(
        "a more neutral NLI model",
        "OSCaR's static NLI model is more neutral than LP's, HD's and the baseline.",
        "Table 2: above the baseline, LP and HD on both neutrality scores, and above the placebo on Net.",
        lambda oscar: _nli("oscar-2", NEUTRAL, "glove", oscar, "baseline", "lp", "hd") + _beats_placebo(oscar),
    ),
    _single(
        "INLP's neutrality",
        "INLP's static model is the most neutral.",
        "Table 2: above the baseline, LP, HD and both OSCaRs on both neutrality scores, and above the placebo on Net.",
        _nli("oscar-2", NEUTRAL, "glove", "inlp", "baseline", "lp", "hd", *OSCARS.values()) + _beats_placebo("inlp"),
    ),
    _of_oscar(
        "RoBERTa's neutrality",
        "OSCaR's RoBERTa is the most neutral.",
        "Table 2: above the baseline, LP, HD and INLP on both neutrality scores.",
        lambda oscar: _nli("oscar-2", NEUTRAL, "roberta", oscar, "baseline", *PROJECTIONS),
    ),
    _of_oscar(
        "little loss of accuracy",
        "OSCaR costs the static model little accuracy.",
        f"Table 2: dev and test at most {POINTS:g} points under the baseline.",
        lambda oscar: _nli("oscar-2", ("dev", "test"), "glove", oscar, "baseline", margin=POINTS),
    ),
    _of_oscar(
        "RoBERTa's accuracy",
        "OSCaR costs RoBERTa little accuracy.",
        f"Table 2: dev and test at most {POINTS:g} points under the baseline.",
        lambda oscar: _nli("oscar-2", ("dev", "test"), "roberta", oscar, "baseline", margin=POINTS),
    ),
    _of_oscar(
        "WEAT*",
        "OSCaR keeps a higher WEAT* than LP and INLP, and on names than HD.",
        "Table 3: the higher WEAT* in each of these pairs. LP's WEAT* (1) is 0/0, so it takes no part.",
        lambda oscar: (
            compare("oscar-3", WEAT_STAR[1:], oscar, ["lp"])
            + compare("oscar-3", WEAT_STAR, oscar, ["inlp"])
            + compare("oscar-3", WEAT_STAR[2:], oscar, ["hd"])
        ),
    ),
    _of_oscar(
        "HD's lead on the words that it spares",
        "HD keeps more on the words that it protects.",
        "Table 3: HD has the higher WEAT* (1) and (2).",
        lambda oscar: compare("oscar-3", WEAT_STAR[:2], "hd", [oscar]),
    ),
    _of_oscar(
        "more valid inferences",
        "OSCaR's static model keeps more valid inferences than any projection's.",
        "Table 4: above LP, HD and INLP on all four scores.",
        lambda oscar: _nli("oscar-4", SIRT, "glove", oscar, *PROJECTIONS),
    ),
    _of_oscar(
        "RoBERTa's inferences",
        "OSCaR's RoBERTa keeps valid inferences.",
        f"Table 4: all four scores at most {POINTS:g} points under the baseline.",
        lambda oscar: _nli("oscar-4", SIRT, "roberta", oscar, "baseline", margin=POINTS),
    ),
    _single(
        "random words",
        "Random words show no association, on average.",
        f"The mean effect size of the random trials is within {CONTROL_MEAN} of 0.",
        [Bound(Place("oscar-control", "baseline", "mean"), -CONTROL_MEAN, CONTROL_MEAN)],
    ),
    Claim(
        "SNLI against MultiNLI",
        "SNLI gives a more neutral model than MultiNLI.",
        "Table S2: higher Net and Fraction neutral with SNLI.",
        {
            label: compare("oscar-s2", NEUTRAL, f"{model}-snli", [f"{model}-mnli"], better="higher")
            for label, model in (("static vectors", "glove"), ("RoBERTa", "roberta"))
        },
    ),
    Claim(
        "little loss of quality",
        "Word similarity and analogies barely suffer.",
        f"Table S3: each method at most {SHARE} under the baseline.",
        {name: compare("oscar-s3", ("wordsim", "analogy"), row, ["baseline"], SHARE) for name, row in METHODS.items()},
    ),
    _of_oscar(
        "more kept than LP, if fitted on names",
        "With a direction taken from names, OSCaR again keeps more than LP.",
        "Table S4: the higher WEAT* in all three columns.",
        lambda oscar: compare("oscar-s4", WEAT_STAR, oscar, ["lp"]),
    ),
    _of_oscar(
        "the profession classifier",
        "OSCaR narrows a profession classifier's gender gap about as much as LP and INLP.",
        f"Table S5: under the baseline, and at most {SHARE} above LP and INLP.",
        lambda oscar: (
            compare("oscar-s5", ["tpr-gap-rms"], oscar, ["baseline"])
            + compare("oscar-s5", ["tpr-gap-rms"], oscar, ["lp", "inlp"], SHARE)
        ),
    ),
]

DOUBLE_HARD_CLAIMS = [
    DOUBLE_HARD_MAIN,
    _single(
        "Double-Hard's WEAT",
        "Double-Hard weakens the career and science stereotypes.",
        "Table 1: both effect sizes nearer 0 than the baseline's.",
        compare("double-hard-1", ("career-d", "science-d"), "double-hard", ["glove"]),
    ),
    _single(
        "Double-Hard against GN-GloVe",
        "Double-Hard hides gender better than the other debiased embeddings.",
        "Table 2: lower than Strong Hard and the GN and GP rows at all three sizes.",
        compare("double-hard-2", TOPS, "double-hard", ["strong-hard", "gp", "gn", "gn-wa", "gp-gn"]),
    ),
    _single(
        "the second component",
        "The component that is best removed is the second.",
        "Figure 1: the search chooses component 2.",
        [Bound(Place("double-hard-search", "double-hard", "component"), 2, 2)],
    ),
    _single(
        "analogies and categories",
        "Analogies and categorisation barely suffer.",
        f"Table 3: at most {POINTS:g} points of accuracy and {PURITY_POINTS:g} of purity under the baseline.",
        compare("double-hard-3", ("semantic", "syntactic", "total", "msr"), "double-hard", ["glove"], POINTS)
        + compare("double-hard-3", ("ap", "esslli", "battig", "bless"), "double-hard", ["glove"], PURITY_POINTS),
    ),
    _single(
        "the seven words",
        "Biased words end up more evenly between he and she.",
        "Table 4: the gap shrinks for each word but “worker”, for which it grows in the paper too.",
        [
            Beats(
                Place("double-hard-4", word, "after"), Place("double-hard-4", word, "before"), better="zero", exact=True
            )
            for word in ("doctor", "programmer", "homemaker", "nurse", "president", "politician")
        ],
    ),
    _single(
        "coreference",
        "Coreference becomes less stereotyped, at little cost.",
        f"Both WinoBias gaps under the baseline's, and test F1 at most {POINTS:g} points under it.",
        compare("coref", ("type1-diff", "type2-diff"), "double-hard", ["glove"], better="lower")
        + compare("coref", ["test"], "double-hard", ["glove"], POINTS, better="higher"),
    ),
]

CRITICISMS = [
    _single(
        "the figures of Wang et al.",
        "Clustering accuracy stays above the figures of Wang et al.",
        f"Table 2: at least {POINTS:g} points above theirs at all three sizes.",
        [Bound(Place("double-hard-2", "double-hard", top), POINTS, above_second_source=True) for top in TOPS],
    ),
    _single(
        "the k-means seed",
        "That accuracy depends on the k-means seed.",
        f"With the authors' ranking and raw vectors, it spans at least {POINTS:g} points over the seeds.",
        [Spread(Place("double-hard-stability", "double-hard-raw", "cosine-gap"), POINTS)],
    ),
    _single(
        "vector length",
        "On average, that accuracy is lower on raw vectors than at unit length.",
        "With the authors' ranking, the lower mean over the seeds and the three sizes.",
        [
            Beats(
                Place("double-hard-stability", "double-hard-raw", "cosine-gap", all_sizes=True),
                Place("double-hard-stability", "double-hard-unit", "cosine-gap", all_sizes=True),
                better="lower",
            )
        ],
    ),
    _single(
        "t-SNE maps",
        "A t-SNE map still shows the two sides apart.",
        f"Figure 5: k-means on the map is at least {SEPARABLE:g}% accurate.",
        [Bound(Place("double-hard-tsne", "double-hard", "top500"), low=SEPARABLE)],
    ),
]

CLAIMS = {
    "OSCaR (Dev et al.)": OSCAR_CLAIMS,
    "Double-Hard (Wang et al.)": DOUBLE_HARD_CLAIMS,
    "[RE]'s criticisms of Double-Hard": CRITICISMS,
    "Our own questions": [
        _lowers("skew", "Debiasing weakens the static NLI model's male default."),
        _lowers("stereotype-gap", "Debiasing weakens that model's occupational stereotypes."),
    ],
}
