"""A table, laid out once and written as Markdown, LaTeX and CSV."""
