"""Generate the toy study's data."""

from pathlib import Path

from debiaslab.toy.words import toy_words


def data(output: str, lists: str) -> None:
    from debiaslab.io.atomic import write_text
    from debiaslab.io.export import write_vectors
    from debiaslab.toy.benchmarks import write_benchmarks
    from debiaslab.toy.corpora import write_corpora

    folder, words = Path(output).parent, toy_words()
    write_vectors(words.embedding, folder / "vectors.txt")
    write_vectors(words.gender_in_last_coordinate, folder / "gn-vectors.txt")
    write_text(folder / "people.txt", "\n".join(words.people) + "\n")
    write_benchmarks(words, folder)
    write_corpora(words, folder)


def model(output: str, lists: str) -> None:
    from debiaslab.toy.roberta import write_roberta

    write_roberta(toy_words().embedding, Path(output).parent)
