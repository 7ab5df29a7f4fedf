"""Speed of the whole pipeline in one process, beside that of spaCy's bare tokenizer."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from time import process_time

import spacy
from spacy.language import Language

from .corpora.rated import read_rated
from .experiment import Experiment
from .tables import Row, Table

_WARM_UP, _TIMED = 100, 4000


def speed_tables(experiment: Experiment) -> Iterator[Table]:
    reviews = islice(read_rated(experiment.data, "bluetooth"), _WARM_UP + _TIMED)
    texts = [review.text for review in reviews]
    warm_up, timed = texts[:_WARM_UP], texts[_WARM_UP:]
    floor = _seconds(spacy.blank(experiment.nlp.lang or "en"), warm_up, timed)
    times = {
        "the bare tokenizer": floor,
        experiment.name: _seconds(experiment.load(), warm_up, timed),
    }
    yield Table(
        "Speed",
        [
            Row(
                name,
                {"reviews a second": round(len(timed) / time), "times the tokenizer": time / floor},
            )
            for name, time in times.items()
        ],
        f"Processor time for {len(timed):,} bluetooth reviews, newly loaded and warmed on others.",
    )


def _seconds(nlp: Language, warm_up: Sequence[str], timed: Sequence[str]) -> float:
    deque(nlp.pipe(warm_up), maxlen=0)
    start = process_time()
    deque(nlp.pipe(timed), maxlen=0)
    return max(process_time() - start, 1e-6)
