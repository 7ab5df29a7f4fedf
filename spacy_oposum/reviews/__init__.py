"""From users' exports to `Review` records, in three steps: formats/, columns/, cleaning/.

No step imports another. All draw on values/, and `staging` runs them in turn. Imports no spaCy.
"""
