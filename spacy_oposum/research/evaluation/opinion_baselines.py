"""Moved."""

from spacy_oposum.evaluation.opinion_baselines import *  # noqa: F403
