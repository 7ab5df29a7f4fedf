"""What a checked sheet is worth: the corrected shares' intervals, and the gain from `teach`."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from scipy.stats import binomtest

from ..analysis.scoring import Scorer
from ..findings.corrected import LEVEL, corrected_shares
from ..training.label_files import labelled_reviews
from ..training.sheets.cells import as_signs
from ..training.teaching import teach_pipeline
from .corpora.categories import SCORED_SETS, read_labelled_set, read_schemes
from .counts import gold_pairs, pipeline_pairs, scheme_seeds, set_scores
from .experiment import Experiment
from .tables import Row, Scores, Table, mean_scores, percent

SHEET_ROWS, DRAWS = 200, 200
_RARE = 0.02  # the true share below which a sheet holds four such reviews or fewer
_SEEN = "these sets' training splits"


def interval_tables(experiment: Experiment, sets: Sequence[str] = ()) -> Iterator[Table]:
    schemes, nlp = read_schemes(experiment.data), experiment.load()
    splits = ("train", "dev") if experiment.split == "dev" else ("dev", "test")
    by_set = {}
    for name in sets or SCORED_SETS:
        scheme = schemes[name]
        records = [r for split in splits for r in read_labelled_set(experiment.data, name, split)]
        found = pipeline_pairs(nlp, scheme_seeds(scheme), [record.text for record in records])
        right = [gold_pairs(record, scheme) for record in records]
        by_set[name] = interval_trials(as_signs(found, scheme), as_signs(right, scheme))
    by_set["all"] = np.concatenate(list(by_set.values()))
    yield Table(
        f"Corrected shares, {experiment.name}",
        [Row(name, _interval_scores(trials)) for name, trials in by_set.items()],
        f"{DRAWS} draws of {SHEET_ROWS} from the {' and '.join(splits)} splits together. A rare "
        f"share is under {_RARE:.0%}. Widths are in points; Wilson's uses the sheet alone.",
    )


def interval_trials(counted: np.ndarray, said: np.ndarray) -> np.ndarray:
    """For each aspect and sign: its true share, the coverage, and our and Wilson's mean width."""
    size, rng = min(SHEET_ROWS, len(said)), random.Random(0)
    names, true = [""] * said.shape[1], said.mean(0).ravel()
    wilson = [binomtest(k, size).proportion_ci(LEVEL, "wilson") for k in range(size + 1)]
    widths_alone = np.diff(wilson)[:, 0]
    trials = []
    for _ in range(DRAWS):
        places = rng.sample(range(len(said)), size)
        shares = corrected_shares(names, counted, places, said[places]).aspects
        low, high = np.array([(share.low, share.high) for share in shares]).T
        alone = widths_alone[said[places].sum(0).ravel()]
        trials.append([true, (low <= true) & (true <= high), high - low, alone])
    return np.mean(trials, 0).T


def teaching_tables(experiment: Experiment, sets: Sequence[str] = ()) -> Iterator[Table]:
    schemes, by_set = read_schemes(experiment.data), {}
    for name in sets or SCORED_SETS:
        scheme, scorer = schemes[name], Scorer(experiment.load())
        known = read_labelled_set(experiment.data, name, "train")
        known = random.Random(0).sample(known, min(SHEET_ROWS, len(known)))
        records = read_labelled_set(experiment.data, name, experiment.split)
        ours = partial(pipeline_pairs, scorer.nlp)
        before = set_scores(ours, records, scheme)["F1"]  # which also sets the seeds
        signs = as_signs([gold_pairs(record, scheme) for record in known], scheme)
        docs = labelled_reviews(scorer.nlp, [record.text for record in known], list(scheme), signs)
        outcome = teach_pipeline(scorer.nlp, scorer.aspects, docs, list(scheme))
        by_set[name] = {
            "F1 before": before,
            "F1 after": set_scores(ours, records, scheme)["F1"],
            "cross-validated gain": 100 * float(np.diff(outcome.f1())[0]),
        }
    by_set["mean"] = mean_scores(by_set.values())
    yield Table(
        f"Teaching {experiment.name}, {experiment.split}",
        [Row(name, scores) for name, scores in by_set.items()],
        f"Taught with {SHEET_ROWS} rows of each training split. Labels seen before that: "
        f"{experiment.seen(bundled=_SEEN)}.",
    )


def _interval_scores(trials: np.ndarray) -> Scores:
    true, coverage, width, alone = trials.T
    rare = coverage[true < _RARE]
    return percent(
        {
            "coverage": coverage.mean(),
            "lowest coverage": coverage.min(),
            "width": width.mean(),
            "Wilson's width": alone.mean(),
        }
        | ({"coverage of rare shares": rare.mean()} if len(rare) else {})
    )
