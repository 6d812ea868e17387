"""The measures that a table file can name."""

from debiaslab.cells import trained
from debiaslab.cells.measure import Measure
from debiaslab.measures.analogy import analogies
from debiaslab.measures.categories import categorization
from debiaslab.measures.clustering import clustering, stability, tsne
from debiaslab.measures.component_search import search
from debiaslab.measures.direct_bias import direct_bias
from debiaslab.measures.ect import ect
from debiaslab.measures.held_out import held_out
from debiaslab.measures.leaning import gap, lean
from debiaslab.measures.left_and_kept import in_percent
from debiaslab.measures.mac import mac
from debiaslab.measures.recoverability import recoverability
from debiaslab.measures.ripa import ripa
from debiaslab.measures.rnd import rnd
from debiaslab.measures.rnsb import rnsb
from debiaslab.measures.seat import seat, weat_in_sentences
from debiaslab.measures.sembias import sembias
from debiaslab.measures.similarity import word_similarity
from debiaslab.measures.weat import random_control, weat, weat_on_first_words

# Where the papers fix a `random_state`, it is the table's setting and not the study's seed.
MEASURES = {
    "left-and-kept": Measure(in_percent),
    "weat": Measure(weat),
    "weat-on-first-words": Measure(weat_on_first_words, whole_vocabulary=True),
    "seat": Measure(seat),
    "weat-in-sentences": Measure(weat_in_sentences),
    "control": Measure(random_control, whole_vocabulary=True),
    "ect": Measure(ect),
    "gap": Measure(gap),
    "plane": Measure(direct_bias),
    "rnd": Measure(rnd),
    "ripa": Measure(ripa),
    "mac": Measure(mac),
    "rnsb": Measure(rnsb),
    "lean": Measure(lean),
    "sembias": Measure(sembias),
    "held-out": Measure(held_out, whole_vocabulary=True),
    "similarity": Measure(word_similarity, {"lowercase": True}),
    "analogy": Measure(analogies, {"lowercase": True}, whole_vocabulary=True),
    "categories": Measure(categorization, {"lowercase": True, "random_state": 42, "seeds": 10}),
    "recoverability": Measure(recoverability, {"top": 2_500}, ranks_words=True),
    "clustering": Measure(clustering, {"random_state": 0, "seeds": 10}, ranks_words=True),
    "stability": Measure(stability, ranks_words=True),
    "tsne": Measure(tsne, {"random_state": 5}, ranks_words=True),
    "search": Measure(search, whole_vocabulary=True),
    "probe": Measure(trained.probe, whole_vocabulary=True, reads_probes=True),
    "paired-gap": Measure(trained.paired_gap, whole_vocabulary=True, reads_probes=True),
    "accuracy": Measure(trained.accuracy, whole_vocabulary=True),
    "paired-accuracy": Measure(trained.paired_accuracy, whole_vocabulary=True),
    "tpr-gap": Measure(trained.tpr_gap, whole_vocabulary=True),
    "coref": Measure(trained.coref, whole_vocabulary=True),
}
