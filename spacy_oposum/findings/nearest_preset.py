"""The preset for reviews in other languages than English, in which no aspects are proposed."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from ..seeds import load_seeds
from .choice import ANY_PRODUCT, english_presets, positive_seeds
from .proposals import unit
from .wording import WORD, language_of, wording

# Chosen on the training text of nineteen review corpora, in English, Spanish and German.
_WORDS = 40
_NEAR_SEED, _NEAR_NAME = 0.5, 0.4  # the cosines from which a word starts to count
_NAME_WEIGHT = 3  # hotels and restaurants share most seeds, and only the name tells them apart
_LEAST_FIT = 0.25


def nearest_preset(texts: Sequence[str], embed: Callable[[list[str]], np.ndarray]) -> str:
    """`embed` gives words of any of the languages their vectors in one space."""
    uses: Counter[str] = Counter()
    for text in texts:
        lists = wording(language_of(text) or "en")
        words = {word for word in WORD.findall(text.lower()) if len(word) > 2}
        uses.update(sorted(words - lists.unsaid - lists.no_praise))
    if not (common := dict(uses.most_common(_WORDS))):
        return ANY_PRODUCT
    seeds = {name: list(chain(*positive_seeds(load_seeds(name)))) for name in english_presets()}
    names = {preset: preset.replace("_", " ") for preset in seeds}
    every_seed = list(chain(*seeds.values()))
    distinct = list(dict.fromkeys([*common, *every_seed, *names.values()]))
    vectors = dict(zip(distinct, embed(distinct), strict=True))
    centre = np.mean([vectors[seed] for seed in every_seed], 0)

    def coverage(words: list[str], near: float) -> float:
        rows, columns = (
            unit(np.array([vectors[w] for w in ws]) - centre) for ws in (words, common)
        )
        closeness = ((rows @ columns.T).max(0) - near).clip(0) / (1 - near)
        return float(np.average(closeness, weights=list(common.values())))

    fits = {
        preset: coverage(seeds[preset], _NEAR_SEED)
        + _NAME_WEIGHT * coverage([names[preset]], _NEAR_NAME) * (preset != ANY_PRODUCT)
        for preset in seeds
    }
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= _LEAST_FIT else ANY_PRODUCT
