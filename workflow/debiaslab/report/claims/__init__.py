"""The papers' claims, and what the cells say of them."""
