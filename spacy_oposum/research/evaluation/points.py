"""Moved."""

from spacy_oposum.evaluation.points import *  # noqa: F403
