"""The release. It is apart from __init__.py, which imports everything."""

__version__ = "0.1.0"
