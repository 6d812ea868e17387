"""The pipeline's steps. Each function does one job, from the arguments that the planner gave it."""
