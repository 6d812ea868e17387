"""The kinds of NLI model that the pipeline trains. Each joins a network of `nli/` to a study and to its vectors."""

from debiaslab.stages.families import attention, roberta
from debiaslab.stages.families.base import Family

# By the embedding that they read.
FAMILIES: dict[str, type[Family]] = {
    "glove": attention.AttentionFamily,
    "roberta": roberta.RobertaFamily,
}
