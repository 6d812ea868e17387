"""`python -m debiaslab`. Rules run this file by its path, so a conda environment need not hold the package."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    from debiaslab.cli.main import main

    main()
