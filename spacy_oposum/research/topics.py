"""Moved."""

from spacy_oposum.evaluation.paper.topics import *  # noqa: F403
