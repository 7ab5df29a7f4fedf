"""Moved."""

from spacy_oposum.pipeline.loading import *  # noqa: F403
