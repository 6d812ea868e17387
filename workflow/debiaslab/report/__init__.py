"""From cells to tables, figures and the report. Nothing here reads an embedding or a model."""
