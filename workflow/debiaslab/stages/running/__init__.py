"""What surrounds the jobs of a run: their processes, the checks before them, and what is printed."""
