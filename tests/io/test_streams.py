import bz2
import gzip
import lzma
import tarfile

import pytest

from archives import zipped
from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.streams import open_stream
from debiaslab.io.vectors import read_vectors

TEXT = b"he 0.1 0.2\nshe 0.3 0.4\n"


def content_of(path, member=None):
    with open_stream(path, member) as stream:
        return stream.read_all()


LITTER = {"v/": b"", "__MACOSX/v/._a.txt": b"x", "v/.DS_Store": b"x", "v/Icon\r": b"", "v/README.txt": b"x"}
PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda content: zipped(LITTER | {"v/a.txt": content}),
    "gzip in zip": lambda content: zipped({"a.gz": gzip.compress(content)}),
}


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_packing_is_detected_by_content_and_a_cut_is_noticed(write, pack):
    assert read_vectors(write(pack(TEXT))).words == ("he", "she")
    with pytest.raises(InputError, match="cut or damaged"):
        read_vectors(write(pack(TEXT)[:-6]))


def test_several_candidates_need_a_member(write):
    path = write(zipped(LITTER | {"v/a.txt": b"a", "v/b.txt": b"b", "w/b.txt": b"c"}))
    assert content_of(path, "a.txt") == b"a"
    assert content_of(path, "w/b.txt") == b"c"
    with pytest.raises(InputError, match=r"--member\): v/a.txt, v/b.txt, w/b.txt$"):
        content_of(path)
    with pytest.raises(InputError, match=r"--member\): v/b.txt, w/b.txt$"):
        content_of(path, "b.txt")
    with pytest.raises(InputError, match=r"did you mean 'v/a\.txt'"):
        content_of(path, "v/a.text")
    with pytest.raises(InputError, match="not a zip archive"):
        content_of(write(TEXT), "a.txt")


def test_a_member_is_never_written_to_disk(write, tmp_path):
    path = write(zipped({"../outside.txt": TEXT}), "inner/a.zip")
    assert content_of(path) == TEXT
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_a_file_that_unpacks_too_far_is_refused(write, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACKED_BYTES_AT_ANY_RATIO", 10_000)
    with pytest.raises(InputError, match="too large"):
        content_of(write(pack(b"\n" * 10**6)))


def test_what_cannot_be_opened_says_why(write, tmp_path):
    with tarfile.open(tmp_path / "a.tgz", "w:gz") as archive:
        archive.add(write(TEXT), "a.txt")
    causes = {
        tmp_path / "a.tgz": "tar archive",
        tmp_path / "absent": "no such file",
        tmp_path: "is a folder",
        write(zipped({"[Content_Types].xml": b"x"}), "a.xlsx"): "save it as CSV",
        write(zipped(LITTER), "a.zip"): "holds no data file",
    }
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            content_of(path)
