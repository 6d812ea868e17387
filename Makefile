PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# Whose data the benchmarks use: the real study's where it is at hand, else what `laptop` downloads.
STUDY ?= $(if $(wildcard ../shared/data),tests/studies/real.yaml,laptop)

.PHONY: demo test test-slow test-allennlp test-slurm allennlp lint bench rehearsal

demo: $(INSTALLED)
	$(BIN)/snakemake --cores all all --config study=toy offline=true
	@echo "Open reports/toy/report.html. Its data is generated, so its numbers say nothing about real embeddings."

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist loadgroup

test-slow: $(INSTALLED)
	$(BIN)/pytest -m slow

test-allennlp: $(INSTALLED) allennlp
	$(BIN)/pytest -m allennlp tests/allennlp

test-slurm: $(INSTALLED)
	tests/slurm/run-toy.sh

allennlp:
	envs/create-allennlp.sh

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint --config study=toy

bench: $(INSTALLED) .venv-peers/installed allennlp
	$(BIN)/python benchmarks/run.py $(STUDY)

rehearsal: $(INSTALLED) .venv-peers/installed
	$(BIN)/python benchmarks/rehearsal.py $(STUDY)

.venv-peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --requirement $<
	touch $@

$(INSTALLED): pyproject.toml envs/pins.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "debiaslab needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --constraint envs/pins.txt --editable '.[dev,slurm]'
	@# pip would compile on one core. Some packages ship files for other Pythons, which fail to compile and are never run.
	$(BIN)/python -m compileall -qq -j 0 .venv/lib workflow/debiaslab || true
	touch $@
