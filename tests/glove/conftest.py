from dataclasses import replace

import pytest

from debiaslab.glove.counting import RECORD, count_pairs
from debiaslab.glove.numbering import number_words
from debiaslab.glove.parameters import Counting

COUNTING = Counting(
    member=None, encoding="utf-8", split="letters", lowercase=True, documents="files", min_count=1, window=3
)


@pytest.fixture(scope="session")
def counted(tmp_path_factory):
    """Count a text, or a path, and give its words and the file of its records."""

    def count(text, threads=1, **settings):
        folder, counting = tmp_path_factory.mktemp("counts"), replace(COUNTING, **settings)
        if isinstance(text, str):
            (folder / "text").write_bytes(text.encode())
            text = folder / "text"
        numbered = number_words(text, counting, folder / "tokens")
        records = count_pairs(numbered, counting.window, folder / "counts", folder, threads)
        assert records * RECORD.itemsize == (folder / "counts").stat().st_size
        return numbered.words, folder / "counts"

    return count
