"""Finding out which aspects a set of reviews talks about."""
