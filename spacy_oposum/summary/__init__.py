"""From scored clauses to counts and quotes, as plain records. Imports no spaCy."""
