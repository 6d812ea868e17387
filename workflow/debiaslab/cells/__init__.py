"""How one number is made and judged."""
