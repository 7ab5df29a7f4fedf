"""The papers' own architectures, which are trained from a user's reviews."""
