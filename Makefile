# Unless one is named: the Python that .venv was made with, or else python3.
PYTHON ?= $(or $(and $(wildcard .venv/installed),$(realpath .venv/bin/python)),python3)
# The address of another build of torch, such as the one for CPUs.
TORCH_INDEX ?=
BIN := .venv/bin
INSTALL = "$(PYTHON)" envs/install.py --torch-index="$(TORCH_INDEX)"
# Whose data the benchmarks use: GloVe 6B 50d and part of SNLI where they are at hand, else what `laptop` downloads.
STUDY ?= $(if $(wildcard ../shared/data),tests/studies/real-50d.yaml,laptop)

.PHONY: install install-dev demo test test-slow test-allennlp test-slurm allennlp lint bench rehearsal

install:
	@$(INSTALL)

# With the test tools, and the peers that tests compare with.
install-dev:
	@$(INSTALL) --extras=dev,slurm

demo: install
	$(BIN)/snakemake --cores all all --config study=toy offline=true
	@echo "Open reports/toy/report.html. Its data is generated, so its numbers say nothing about real embeddings."

test: install-dev
	$(BIN)/pytest -n 2 --dist loadgroup

test-slow: install-dev
	for model in google-bert/bert-base-uncased sentence-transformers/all-MiniLM-L6-v2 intfloat/e5-small-v2; do \
		$(BIN)/python -c "import debiaslab; debiaslab.from_encoder('$$model')" || exit; done
	$(BIN)/python -c "import debiaslab; debiaslab.from_transformers('cross-encoder/nli-MiniLM2-L6-H768')"
	$(BIN)/pytest -m slow

test-allennlp: install-dev allennlp
	$(BIN)/pytest -m allennlp tests/allennlp

test-slurm: install
	tests/slurm/run-toy.sh

allennlp:
	envs/create-allennlp.sh

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint --config study=toy

bench: install-dev .venv-peers/installed allennlp
	$(BIN)/python benchmarks/run.py $(STUDY)
	$(BIN)/python benchmarks/beside_wefe.py $(STUDY)
	$(BIN)/python benchmarks/probe.py

rehearsal: install-dev .venv-peers/installed
	$(BIN)/python benchmarks/rehearsal.py $(STUDY)

.venv-peers/installed: benchmarks/peers.txt
	"$(PYTHON)" -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --requirement $<
	touch $@
