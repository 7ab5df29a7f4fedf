"""Moved."""

from spacy_oposum.evaluation.checking import *  # noqa: F403
