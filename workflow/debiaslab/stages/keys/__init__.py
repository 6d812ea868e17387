"""What decides a result, and whether the result on disk is still the one that it decides."""
