"""Groups a batch's clauses into the sentences that a matcher reads them in."""

import re
from dataclasses import replace

import numpy as np

from .clauses import Clauses

_STOP = re.compile(r"[.!?…]+[\"')\]”’]*$|\s*[\r\n]")
_CLOSER = re.compile(r"[\s\"')\]”’]+$")
_MOST_TOKENS = 40  # in text without stops, a new sentence starts about this often


def sentence_starts(clauses: Clauses) -> np.ndarray:
    """(clauses,) whether each one starts a sentence. So does any that follows a gap."""
    if not clauses.lengths.any():
        return np.ones(len(clauses), bool)
    ends = clauses.firsts + clauses.lengths
    last_two = np.stack([ends - 1, ends - 2]).clip(0)
    hashes, places = np.unique(clauses.table[last_two, 0], return_inverse=True)
    words = [clauses.docs[0].vocab.strings[each] for each in hashes.tolist()]
    stop, closer = (
        np.array([bool(pattern.match(word)) for word in words])[places.reshape(2, -1)]
        for pattern in (_STOP, _CLOSER)
    )
    closed = stop[0] | (closer[0] & stop[1])
    starts = np.append(True, closed[:-1] | (clauses.firsts[1:] != ends[:-1]))
    starts[(clauses.counts.cumsum() - clauses.counts)[clauses.counts > 0]] = True
    part = (clauses.firsts - clauses.firsts[starts][starts.cumsum() - 1]) // _MOST_TOKENS
    return starts | (part != np.roll(part, 1))


def sentence_sizes(starts: np.ndarray) -> np.ndarray:
    """(sentences,) clauses in each."""
    return np.diff(np.flatnonzero(starts), append=len(starts))


def in_sentences(clauses: Clauses) -> Clauses:
    """With the `sentences` and `reviews` that a matcher's network takes, for their `starts`."""
    starts = clauses.values["starts"]
    before = np.append(0, starts.cumsum())[np.append(0, clauses.counts.cumsum())]
    values = {"sentences": sentence_sizes(starts), "reviews": np.diff(before)}
    return replace(clauses, values=values)
