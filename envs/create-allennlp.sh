#!/bin/sh
# Create the AllenNLP environment, in the folder given or else in .venv-allennlp, with the pins of allennlp.yaml.
set -eu

target=${1:-.venv-allennlp}
specification=$(dirname "$0")/allennlp.yaml

# Run it rather than look for it: a pyenv shim is on PATH even when its version is not selected.
is_python_310() {
    "$1" -c 'import sys; sys.exit(sys.version_info[:2] != (3, 10))' 2>/dev/null
}

create() {
    # Debian's python3.10 has no ensurepip until python3.10-venv is installed.
    if is_python_310 python3.10 && python3.10 -c 'import ensurepip' 2>/dev/null; then
        python3.10 -m venv "$target"
        return
    fi
    case $target in
        /*) prefix=$target ;;
        *) prefix=$PWD/$target ;;
    esac
    for manager in micromamba mamba conda; do
        if command -v "$manager" >/dev/null; then
            "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge python=3.10 pip
            return
        fi
    done
    echo "AllenNLP needs Python 3.10. Put a python3.10 with its venv module on PATH (from your system's packages," >&2
    echo "'uv python install 3.10' or pyenv), or install micromamba, mamba or conda. Then run this again." >&2
    exit 1
}

is_python_310 "$target/bin/python" || create
# The pins are complete, so pip has nothing to resolve.
sed -n 's/^ *- \([^ ]*==[^ ]*\)$/\1/p' "$specification" >"$target/requirements.txt"
"$target/bin/python" -m pip install --quiet --no-deps --requirement "$target/requirements.txt"
"$target/bin/python" -c 'import allennlp_models.coref, allennlp_models.pair_classification'
echo "AllenNLP is ready: $target/bin/python"
