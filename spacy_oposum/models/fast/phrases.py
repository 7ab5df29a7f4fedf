"""Finds the seeds that are matched literally: phrases, and those with a negative weight."""

import re
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.util import compile_prefix_regex

from ...seeds import Seeds
from ..clauses import Clauses

_JOINT = re.compile(r"[\s\-‐‑–]+")
_USUAL_JOINTS, _RARE_JOINTS = (" ", "-", ""), ("‐", "‑", "–", "—", "  ", "\xa0", "\t")
_ELISION = r"(?:[cdjlmnstCDJLMNST]|[qQ][uU])['’](?=\w\w)"
_MOST_MIXED = 3  # joints; a longer phrase is matched only with the same one throughout


class PhraseFinder:
    """In any letter case and hyphenation."""

    def __init__(self, seeds: Seeds, language: str = "en"):
        self._language = language  # whose tokenizer the Docs had
        self._aspects = len(seeds)
        self._keys: dict[int, int] = {}  # the aspect's column; past the last if it is muted
        self._matcher: PhraseMatcher | None = None
        for aspect, weights in enumerate(seeds.values()):
            for seed, weight in weights.items():
                words = _JOINT.sub(" ", seed).replace("’", "'").split()
                if words and (len(words) > 1 or weight < 0):
                    self._add(words, key=aspect + self._aspects * (weight < 0))

    def _add(self, words: list[str], key: int) -> None:
        nlp = _blank(self._language)
        self._matcher = self._matcher or PhraseMatcher(nlp.vocab, attr="LOWER")
        gaps = len(words) - 1
        joints = {(joint,) * gaps for joint in (*_USUAL_JOINTS, *_RARE_JOINTS)}
        joints.update(product(_USUAL_JOINTS, repeat=gaps) if gaps <= _MOST_MIXED else ())
        spellings = ["".join(map(str.__add__, words, (*between, ""))) for between in joints]
        # Letter case changes how a word is tokenized: "ID" and "id", "WON'T" and "won't".
        cased = {form for s in spellings for form in (s, s.lower(), s.upper(), s.title())}
        cased |= {spelling.replace("'", "’") for spelling in cased}
        self._matcher.add(str(key), list(map(nlp.make_doc, cased)))
        self._keys[nlp.vocab.strings[str(key)]] = key

    def find(self, clauses: Clauses) -> tuple[np.ndarray, np.ndarray | None]:
        """-> (clauses, aspects) that hold a phrase; (clauses' tokens, aspects) muted, if any are"""
        phrases = np.zeros((len(clauses), self._aspects), bool)
        matches, first = [], 0
        for doc in clauses.docs if self._matcher else ():
            matches += [(self._keys[key], first + a, first + b) for key, a, b in self._matcher(doc)]  # type: ignore[misc]
            first += len(doc)
        if not matches:
            return phrases, None
        muted = np.zeros((first, self._aspects), bool)
        for key, start, end in matches:
            if key >= self._aspects:
                muted[start:end, key - self._aspects] = True
        # The length of the shortest phrase that starts at each token, which any clause may hold.
        sizes = np.zeros((first, self._aspects), "int16")
        for key, start, end in sorted(matches, reverse=True):
            if key < self._aspects and not muted[start:end, key].any():
                sizes[start, key] = end - start
        tokens, aspects = sizes[clauses.tokens].nonzero()
        ends = clauses.lengths.cumsum()
        rows = np.searchsorted(ends, tokens, side="right")
        inside = tokens + sizes[clauses.tokens[tokens], aspects] <= ends[rows]
        phrases[rows[inside], aspects[inside]] = True
        return phrases, muted[clauses.tokens] if muted.any() else None


def split_elisions(nlp: Language) -> None:
    """spaCy's tokenizer for any language keeps "l'eau" whole, where "eau" would not be found."""
    tokenizer: Any = nlp.tokenizer
    prefixes = [_ELISION, *(nlp.Defaults.prefixes or ())]
    tokenizer.prefix_search = compile_prefix_regex(prefixes).search


@cache
def _blank(language: str) -> Language:
    nlp = spacy.blank(language)
    if language == "xx":
        split_elisions(nlp)
    return nlp
