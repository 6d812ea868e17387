"""Our own questions, on the paired gap, which neither paper has."""

from debiaslab.report.claims.checks import Claim, compare

METHODS = {
    "LP": "lp",
    "HD": "hd",
    "HD with lengths": "hd-lengths",
    "INLP": "inlp",
    "OSCaR": "oscar",
    "OSCaR as released": "oscar-released",
}


def _lowers(column: str, statement: str) -> Claim:
    controls = ["glove-baseline", "glove-placebo"]
    return Claim(
        column,
        statement,
        f"The paired gap: its {column.replace('-', ' ')} is nearer 0 than both the baseline's and the placebo's.",
        {label: compare("nli-gap", [column], f"glove-{row}", controls) for label, row in METHODS.items()},
    )


CLAIMS = [
    _lowers("skew", "Debiasing static vectors weakens the NLI model's male default."),
    _lowers("stereotype-gap", "It weakens the model's occupational stereotypes."),
]
