"""Moved."""

from spacy_oposum.models.paper.reconstruction import *  # noqa: F403
