import pytest

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.yaml_files import read_yaml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_mean_what_they_look_like(write, encoding):
    text = "words: [no, on, yes, né, nan, 12:30, 010, 2020-01-01]\r\nvalues: [1e-3, -2, 100_000, .5, true, False, null]"
    content = read_yaml(write(text.encode(encoding)))
    assert content["words"] == ["no", "on", "yes", "né", "nan", "12:30", "010", "2020-01-01"]
    assert repr(content["values"]) == "[0.001, -2, 100000, 0.5, True, False, None]"


def test_a_merged_key_may_be_overridden(write):
    assert read_yaml(write("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}"))["b"] == {"x": 1, "y": 3}


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
FAULTS = {
    "repeated key": ("a:\n  b: 1\n  b: 2\n", "line 3: found duplicate key .b.$"),
    "repeated beside a merge": ("a: 1\nb: {<<: {z: 1}, k: 2, 'k': 3}", "line 2: found duplicate key .k.$"),
    "repeated within a merge": ("<<: [{y: 0}, {z: 1, z: 2}]", "line 1: found duplicate key .z.$"),
    "repeated merge": ("<<: {}\n<<: {z: 1}", "line 2: found duplicate key"),
    "template": ("a: {{name}}", "line 1: a key must be a word"),
    "tab": ("a:\n\tb: 1\n", "line 2: .*not tabs"),
    "no-break space": ("a:\xa01\nb: 2\n", "line 2: .*no-break space"),
    "deep": ("- " * 100_000, "line 1: maximum depth"),
    "aliases": (LAUGHS, "aliases expanded"),
    "cycle": ("a: &a [*a]", "aliases expanded"),
    "large": ("#" * limits.YAML_BYTES + "\na: 1", "too large"),
    "Python object": ("a: !!python/name:os.getcwd ''", "line 1: could not determine a constructor"),
    "wrong tag": ("a: !!int x", "not valid YAML"),
    "two documents": ("a: 1\n---\na: 2\n", "line 2"),
}


@pytest.mark.parametrize(("content", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_its_place(write, content, message):
    with pytest.raises(InputError, match=f"file.txt.*{message}"):
        read_yaml(write(content))
