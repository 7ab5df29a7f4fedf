"""From users' exports to `Review` records. Imports no spaCy."""
