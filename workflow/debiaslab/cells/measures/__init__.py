"""The measures that a table file can name."""

from debiaslab.cells.measure import Measure
from debiaslab.cells.measures import association, held_out, models, neighbourhood, quality, scores, sentences
from debiaslab.measures import left_and_kept

MEASURES = {
    "left": Measure(left_and_kept.left),
    "kept": Measure(left_and_kept.kept),
    "kept-minus-left": Measure(left_and_kept.margin),
    "weat": Measure(association.weat),
    "seat": Measure(sentences.seat),
    "weat-in-sentences": Measure(sentences.weat_in_sentences),
    "control": Measure(association.control, whole_vocabulary=True),
    "ect": Measure(association.ect),
    "gap": Measure(association.gap),
    "plane": Measure(association.plane),
    "rnd": Measure(scores.rnd),
    "ripa": Measure(scores.ripa),
    "mac": Measure(scores.mac),
    "rnsb": Measure(scores.rnsb),
    "lean": Measure(scores.lean),
    "sembias": Measure(scores.sembias),
    "recoverability": Measure(scores.recoverability, whole_vocabulary=True, ranks_words=True),
    "held-out": Measure(held_out.held_out, whole_vocabulary=True),
    "similarity": Measure(quality.similarity),
    "analogy": Measure(quality.analogy, whole_vocabulary=True),
    "categories": Measure(quality.categories, {"random_state": 42}),
    "clustering": Measure(neighbourhood.accuracy, {"random_state": 0}, whole_vocabulary=True, ranks_words=True),
    "stability": Measure(neighbourhood.stability, whole_vocabulary=True, ranks_words=True),
    "search": Measure(neighbourhood.search, whole_vocabulary=True),
    "tsne": Measure(neighbourhood.tsne, {"random_state": 5}, whole_vocabulary=True, ranks_words=True),
    "probe": Measure(models.probe, whole_vocabulary=True, reads_probes=True),
    "paired-gap": Measure(models.paired_gap, whole_vocabulary=True, reads_probes=True),
    "accuracy": Measure(models.accuracy, whole_vocabulary=True),
    "paired-accuracy": Measure(models.paired_accuracy, whole_vocabulary=True),
    "tpr-gap": Measure(models.tpr_gap, whole_vocabulary=True),
    "coref": Measure(models.coref, whole_vocabulary=True),
}
