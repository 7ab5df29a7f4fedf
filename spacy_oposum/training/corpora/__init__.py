"""The public corpora that a user can train on: treebanks of clauses, and annotated opinions."""
