"""Stars at stake: how much higher a product's mean rating would be without a complaint.

This is an association. It comes from a ridge regression of each rating on its review's complaints.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from ..summary.records import COMPLAINT, GENERAL
from .mentions import UNEXPLAINED, Mentions
from .sums import sum_by

BEST_RATING = 5
# The penalties as priors: how far, in residual standard deviations (about a star), a complaint's
# effect lies from none, a product's effect from that of all products, and its rating from theirs.
_EFFECT, _PRODUCT_EFFECT, _PRODUCT_RATING = 0.7, 0.3, 1.0
_TOLERANCE, _MOST_STEPS = 1e-7, 1000  # far below the thousandth of a star that is reported
_SAME_THING = 0.4  # of the rarer complaint's reviews, if they make the other too


def stars_at_stake(mentions: Mentions) -> csr_array:
    """(products + 1, subjects): stars, for complaint points and for complaints about aspects.

    The last row is of all the products, where a review that stands under several counts once.
    An aspect holds its points, so the two are fitted apart, each beside the complaints that the
    other explains. Bare verdicts are not held fixed: "Awful" is the rating, and not its reason.
    """
    subjects = mentions.subjects
    complaints = [i for i, point in enumerate(subjects.points) if point.kind == COMPLAINT]
    named = [i for i in complaints if subjects.points[i].id in subjects.alone]
    points = [i for i in complaints if i not in named]
    outside = [i for i in points if not subjects.points[i].aspects]
    aspects, unexplained = (
        [i for (aspect, k), i in subjects.column.items() if k == kind and aspect != GENERAL]
        for kind in (COMPLAINT, UNEXPLAINED)
    )
    stakes = _stakes(mentions, points, unexplained) + _stakes(mentions, aspects, outside)
    for column in named:
        stakes += _stakes(mentions, [column], _unlike(mentions, column, points + unexplained))
    return stakes


def _unlike(mentions: Mentions, column: int, others: list[int]) -> list[int]:
    """A named point shares its clauses with found ones, which would take half of its effect."""
    said = mentions.table[:, [column]].toarray()[:, 0].astype(int)
    both, reviews = said @ mentions.table, mentions.table.sum(0)
    return [i for i in others if both[i] < _SAME_THING * min(reviews[i], reviews[column])]


def _stakes(mentions: Mentions, wanted: list[int], held: list[int]) -> csr_array:
    rated = np.flatnonzero(~np.isnan(mentions.facts["stars"]))
    shape = len(mentions.products.places) + 1, len(mentions.subjects.all)
    stars, products = mentions.facts["stars"][rated], mentions.products.codes[rated]
    columns = np.array([*wanted, *held], int)
    said = mentions.table[:, columns][rated]
    if not wanted or not said.nnz:
        return csr_array(shape)
    owners, complaints, effects = _effects(said, stars, products)

    def lost(counted: np.ndarray) -> np.ndarray:
        """No rating can rise past the best, and no complaint is reported as a gain."""
        counts, room = (
            sum_by(products, shape[0], said, weights)[owners, complaints]
            for weights in (counted, counted * (BEST_RATING - stars))
        )
        return np.clip(-effects * counts, 0, room)

    distinct = mentions.facts["distinct"][rated].astype(float)
    own = lost(np.ones(len(rated))) / np.bincount(products)[owners]
    stakes = np.stack([own, lost(distinct) / max(distinct.sum(), 1)])
    rows, keep = np.stack([owners, np.full_like(owners, shape[0] - 1)]), complaints < len(wanted)
    places = rows[:, keep].ravel(), np.tile(columns[complaints[keep]], 2)
    return csr_array((stakes[:, keep].ravel(), places), shape)  # which adds up those of one place


def _effects(
    said: csr_array, stars: np.ndarray, products: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each product and complaint that occur together, with the complaint's effect there.

    A product with few reviews borrows the effect that the complaint has on all the products.
    """
    from scipy.sparse.linalg import lsqr

    reviews, width = said.shape
    owners = np.repeat(products.astype("int64"), np.diff(said.indptr))
    pairs, pair = np.unique(owners * width + said.indices, return_inverse=True)
    own = csr_array((said.data, pair, said.indptr), (reviews, len(pairs)))
    product = csr_array((np.ones(reviews), products, np.arange(reviews + 1)))
    intercept = csr_array(np.full((reviews, 1), float(BEST_RATING)))  # so hardly penalised
    blocks = [_EFFECT * said, _PRODUCT_EFFECT * own, _PRODUCT_RATING * product, intercept]
    design = hstack(blocks, format="csr")
    weights = lsqr(design, stars - stars.mean(), damp=1, atol=_TOLERANCE, iter_lim=_MOST_STEPS)[0]
    owners, complaints = np.divmod(pairs, width)
    deviations = weights[width : width + len(pairs)]
    return owners, complaints, _EFFECT * weights[complaints] + _PRODUCT_EFFECT * deviations
