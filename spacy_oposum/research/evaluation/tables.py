"""Moved."""

from spacy_oposum.evaluation.tables import *  # noqa: F403
