"""Generated data for the toy study, in the formats of the real files. Everything follows from fixed seeds."""
