"""Natural language inference: tokens, templates, the two model families, training and prediction."""
