import pytest


@pytest.fixture
def write(tmp_path):
    """Write text (as UTF-8, with its line endings untouched) or bytes to a file, and return its path."""

    def write(content, name="file.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
