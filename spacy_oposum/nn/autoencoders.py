"""Moved."""

from spacy_oposum.nn.paper.aspects import *  # noqa: F403
