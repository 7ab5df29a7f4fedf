"""Trains MILNET on ratings, while its clauses learn from a blend of three teachers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...models.lexicon import Lexicon
from ...models.objectives import rating_likelihood_loss
from ...nn.milnet import PieceMilnet
from . import teachers
from .fitting import LearnedTable, fit, ranges
from .word_stream import WordStream

_TABLE_WIDTH = 96
_OPENERS = ["but", "and", "also", "however ,", "so", "though"]


def teacher_features(texts: Sequence[str], cache: Path) -> np.ndarray:
    from scipy.special import softmax
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    stars = softmax(teachers.sentiment_logits(teachers.STARS, texts, cache), axis=1)
    margin = np.diff(teachers.sentiment_logits(teachers.SST2, texts, cache))[:, 0]
    vader = SentimentIntensityAnalyzer()
    compound = np.array([vader.polarity_scores(text)["compound"] for text in texts])
    return np.column_stack([stars, margin / 8, compound])
