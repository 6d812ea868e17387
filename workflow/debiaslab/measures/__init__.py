"""Measures of bias, and of what an embedding or a model still knows."""
