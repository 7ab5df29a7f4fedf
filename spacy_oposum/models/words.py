"""Moved."""

from spacy_oposum.models.paper.words import *  # noqa: F403
