"""How third-release/ was written: run this in that folder while it is empty, with debiaslab at commit 4a7ffa9.

Its data is that of version-1/, and is not kept a second time.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]

if __name__ == "__main__":
    shutil.copytree(ROOT / "tests/formats/version-1/data", "data")
    shutil.copy(ROOT / "examples/shrink.py", ".")
    study = yaml.safe_load((ROOT / "tests/formats/version-1/old.yaml").read_text())
    study |= {"tables": ["oscar-1", "oscar-2"], "only_rows": ["lp", "glove-shrink"], "only_columns": ["weat1", "dev"]}
    study |= {"methods": {"shrink": "shrink:Shrink"}, "coref": None, "sources": {}}
    Path("old.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
    subprocess.run([sys.executable, "-B", "-m", "debiaslab", "run", "--study", "old.yaml"], check=True)
    for folder in (".snakemake", "logs", "data", "resources", "__pycache__"):
        shutil.rmtree(folder, ignore_errors=True)
