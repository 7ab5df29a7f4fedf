"""The papers' own models: ABAE, MATE and MILNET."""
