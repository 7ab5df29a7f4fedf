"""Moved."""

from spacy_oposum.nn.encoder.opinions import *  # noqa: F403
