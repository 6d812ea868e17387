"""What every run does first. The process from which the tests fork their runs has done it once for all."""

import pytest  # noqa: F401
import snakemake.cli  # noqa: F401

import debiaslab.stages.pipeline  # noqa: F401
from debiaslab.stages.keys.code import code_of
from debiaslab.study.files import built_in, load_study
from debiaslab.study.manifest import manifest
from debiaslab.study.tables import load_table

manifest()
for path in built_in("studies").values():
    load_study(path)
for path in built_in("tables").values():
    load_table(path)
code_of("debiaslab", "debiaslab.stages.pipeline")
