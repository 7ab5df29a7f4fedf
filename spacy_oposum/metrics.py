"""The measures of docs/results.md, on plain lists. Each is a share from 0 to 1, or an r."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

Confusion = Counter[tuple[str, str]]  # (gold, predicted) -> clauses


def f1(hits: float, predicted: float, gold: float) -> float:
    return 2 * hits / (predicted + gold) if hits else 0.0


def set_f1(found: set, right: set) -> float:
    return f1(len(found & right), len(found), len(right))


def aspect_micro_f1(predicted: Sequence[str], gold: Sequence[Sequence[str]]) -> float:
    """One prediction a clause, against all of its gold labels."""
    hits = sum(label in labels for label, labels in zip(predicted, gold, strict=True))
    return f1(hits, len(predicted), sum(map(len, gold)))


def aspect_confusion(predicted: Sequence[str], gold: Sequence[Sequence[str]]) -> Confusion:
    """A clause with several labels counts under the predicted one if it has it, else its first."""
    return Counter(
        (label if label in labels else labels[0], label)
        for label, labels in zip(predicted, gold, strict=True)
    )


def per_aspect(confusion: Confusion) -> dict[str, dict[str, float]]:
    """Precision, recall, F1 and gold clauses of every aspect that is gold or predicted."""
    scores = {}
    for aspect in sorted({name for pair in confusion for name in pair}):
        hits = confusion[aspect, aspect]
        gold = sum(count for (name, _), count in confusion.items() if name == aspect)
        predicted = sum(count for (_, name), count in confusion.items() if name == aspect)
        scores[aspect] = {
            "precision": hits / max(predicted, 1),
            "recall": hits / max(gold, 1),
            "f1": f1(hits, predicted, gold),
            "clauses": gold,
        }
    return scores


def aspect_macro_f1(predicted: Sequence[str], gold: Sequence[Sequence[str]]) -> float:
    scores = per_aspect(aspect_confusion(predicted, gold))
    return float(np.mean([score["f1"] for score in scores.values()]))


def boundary_f1(predicted: Iterable[Collection[int]], gold: Iterable[Collection[int]]) -> float:
    """F1 on the positions that start a clause, pooled over documents."""
    counts = [
        (len(set(found) & set(right)), len(found), len(right))
        for found, right in zip(predicted, gold, strict=True)
    ]
    return f1(*map(sum, zip(*counts, strict=True)))


def pearson(predicted: ArrayLike, gold: ArrayLike) -> float:
    """Pearson's r; 0 where either side is constant."""
    sides = np.array([predicted, gold])
    return float(np.corrcoef(sides)[0, 1]) if np.ptp(sides, axis=1).all() else 0.0


def ranking_scores(scores: ArrayLike, votes: ArrayLike) -> tuple[float, float]:
    """Average precision and P@5 of one product's clauses, as means over the annotators.

    `votes` is (clauses, annotators). Ties are broken by a fixed shuffle, since the order of the
    text is itself a clue to salience.
    """
    shuffle = np.random.default_rng(0).permutation(np.size(scores))
    order = shuffle[np.argsort(-np.asarray(scores, dtype=float)[shuffle], kind="stable")]
    hits = np.asarray(votes, dtype=float)[order]
    precision = hits.cumsum(axis=0) / np.arange(1, len(hits) + 1)[:, None]
    average = (precision * hits).sum(axis=0) / np.maximum(hits.sum(axis=0), 1)
    return float(average.mean()), float(hits[:5].mean())


def three_class_f1(predicted: ArrayLike, gold: ArrayLike) -> float:
    """Macro-F1 over the classes -1, 0 and 1."""
    found, right = np.asarray(predicted), np.asarray(gold)
    pairs = ((found == sign, right == sign) for sign in (-1, 0, 1))
    return float(np.mean([f1((a & b).sum(), a.sum(), b.sum()) for a, b in pairs]))


def cross_validated_classes(
    polarities: ArrayLike, gold: ArrayLike, reviews: ArrayLike
) -> np.ndarray:
    """Each clause's class, by the two thresholds that are best on the other nine of ten folds.

    `reviews` numbers each clause's review. Reviews are dealt to the folds in turn.
    """
    values, classes = np.asarray(polarities, dtype=float), np.asarray(gold)
    predicted = np.zeros(len(values), dtype=int)
    folds = np.asarray(reviews) % 10
    for fold in np.unique(folds):
        held_out = folds == fold
        low, high = _best_thresholds(values[~held_out], classes[~held_out])
        predicted[held_out] = (values[held_out] > high).astype(int) - (values[held_out] < low)
    return predicted


def _best_thresholds(values: np.ndarray, gold: np.ndarray) -> tuple[float, float]:
    cuts = np.unique(np.quantile(values, np.linspace(0, 1, 101)))
    members = gold[:, None] == np.array([-1, 0, 1])  # (clauses, classes)
    total = members.sum(axis=0)
    below = ((values < cuts[:, None]).astype(int) @ members)[:, None]  # (low, 1, classes)
    above = ((values > cuts[:, None]).astype(int) @ members)[None]  # (1, high, classes)
    score = sum(
        chosen[..., index] / np.maximum(chosen.sum(axis=-1) + total[index], 1)
        for index, chosen in enumerate((below, total - below - above, above))
    )
    low, high = np.unravel_index(np.argmax(np.triu(score)), (len(cuts), len(cuts)))
    return cuts[low], cuts[high]
