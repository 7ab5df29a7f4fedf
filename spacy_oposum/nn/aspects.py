"""Moved."""

from spacy_oposum.stored.piece_mate import *  # noqa: F403
