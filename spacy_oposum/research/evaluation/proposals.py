"""Moved."""

from spacy_oposum.evaluation.proposals import *  # noqa: F403
