"""Moved."""

from spacy_oposum.nn.fast.opinions import *  # noqa: F403
