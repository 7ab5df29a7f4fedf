"""Moved."""

from spacy_oposum.nn.paper.word_cnn import *  # noqa: F403
