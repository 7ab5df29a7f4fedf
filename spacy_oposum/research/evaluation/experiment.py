"""Moved."""

from spacy_oposum.evaluation.experiment import *  # noqa: F403
