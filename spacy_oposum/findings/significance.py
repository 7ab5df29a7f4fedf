"""Whether two groups of reviews differ in the share that say something."""

from typing import NamedTuple

import numpy as np

FALSE_DISCOVERY_RATE = 0.05
# With very many reviews any difference is beyond chance; a smaller ratio is not worth a line.
_LEAST_RATIO = 1.2
_HOPELESS = 2.0  # a G statistic whose exact p-value is far above the false discovery rate


class Contrast(NamedTuple):
    """Arrays of one shape: the reviews that say it and all reviews, in one group and the other."""

    said: np.ndarray
    reviews: np.ndarray
    others_said: np.ndarray
    others: np.ndarray

    def strength(self) -> np.ndarray:
        """The G statistic: twice the log likelihood ratio of two shares against one."""
        together = _likelihood(self.said + self.others_said, self.reviews + self.others)
        apart = _likelihood(self.said, self.reviews) + _likelihood(self.others_said, self.others)
        return 2 * (apart - together)

    def shares(self) -> tuple[np.ndarray, np.ndarray]:
        return self.said / self.reviews, self.others_said / self.others


def discoveries(contrast: Contrast, tries: np.ndarray | int = 1) -> list[int]:
    """The places of the real differences, the strongest first.

    Fisher's exact test, multiplied by the `tries` of which each contrast was the best, and then
    Benjamini and Hochberg's procedure over them all.
    """
    strength = contrast.strength()
    if not (hopeful := strength > _HOPELESS).any():
        return []
    from scipy.stats import false_discovery_control, hypergeom

    said, reviews, others_said, others = (each[hopeful] for each in contrast)
    shares = np.stack(contrast.shares())
    # The lower tail of one group is the upper tail of the other.
    more = (shares[0] > shares[1])[hopeful]
    drawn, hits = np.where(more, reviews, others), np.where(more, said, others_said)
    p = np.ones(len(strength))
    p[hopeful] = 2 * hypergeom.sf(hits - 1, reviews + others, said + others_said, drawn)
    real = false_discovery_control((p * tries).clip(0, 1)) <= FALSE_DISCOVERY_RATE
    [found] = np.nonzero(real & (shares.max(0) >= _LEAST_RATIO * shares.min(0)))
    return found[np.argsort(-strength[found].round(6), kind="stable")].tolist()


def _likelihood(said: np.ndarray, reviews: np.ndarray) -> np.ndarray:
    yes, no = (n * np.log(np.maximum(n, 1) / reviews) for n in (said, reviews - said))
    return yes + no
