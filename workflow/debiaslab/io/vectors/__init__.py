"""Read an embedding from any of the files that people publish."""

from pathlib import Path

import numpy as np

from debiaslab.embedding import Embedding
from debiaslab.io.streams import open_stream


def read_vectors(
    path: str | Path, *, member: str | None = None, encoding: str = "utf-8", skip_undecodable: bool = False
) -> Embedding:
    """Read GloVe text, word2vec text or word2vec binary. The content decides which, not the name.

    The file may be inside gzip, bzip2, xz or zip; `member` names one of several files in a zip. Of a repeated word
    the first is kept, with a warning. `skip_undecodable` leaves out the rows whose word is not in `encoding`.
    """
    from debiaslab.io.vectors.scan import Scan  # imports pyarrow

    with open_stream(path, member) as stream:
        scan = Scan(stream, encoding, skip_undecodable)
        # A bytearray grows in place, whereas joining the blocks would hold the matrix twice.
        values = bytearray()
        for block in scan:
            values.extend(block.reshape(-1).data)
    return Embedding(scan.words, np.frombuffer(values, "<f4").reshape(-1, scan.layout.dim))
