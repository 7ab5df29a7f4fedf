"""Moved."""

from spacy_oposum.evaluation.corpora.rated import *  # noqa: F403
