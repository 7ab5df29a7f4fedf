"""Trains the matcher of `fast`, over the bundled tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice
from random import Random

import torch
from tqdm import tqdm

from spacy_oposum.models.fast.bundled import bundled_pieces
from spacy_oposum.models.fast.matcher import bundled_tables, matcher_model
from spacy_oposum.models.fast.opinions import bundled_words
from spacy_oposum.models.fast.whole_words import get_word_lexicon
from spacy_oposum.nn.fast.matcher import FastMatcher
from spacy_oposum.nn.fast.table import PieceTable
from spacy_oposum.nn.weights import dump_weights
from spacy_oposum.training.matcher import Episode, draw, episode_loss, fit

from .corpus import Domain, in_turns

STEPS = 2400
_WIDTH, _CORRECTED = 256, 7000
_SENTENCES, _WRITTEN_SENTENCES = 160, 110  # in a step
_WRITTEN_SHARE = 0.3  # of the steps
_RATE = 2e-3


def train_fast(
    coded: Sequence[Domain], written: Sequence[Domain], steps: int = STEPS
) -> FastMatcher:
    torch.manual_seed(0)
    model = matcher_model(network := _new_network([*coded, *written]).train())
    averaged = deepcopy(network)
    losses = fit(
        network,
        (episode_loss(model, each) for each in islice(_episodes(coded, written), steps)),
        lambda step: _RATE * (1 - 0.7 * step / steps),
        averaged,
    )
    for _ in tqdm(losses, total=steps, disable=None):
        pass
    return averaged.eval()


def packed(network: FastMatcher) -> bytes:
    """In half precision, and without the tables, which other files hold."""
    network = deepcopy(network).half()
    tables = network.words, network.subwords
    network.use_tables(*(PieceTable(rows=0, width=table.codes.shape[1]) for table in tables))
    return dump_weights(network)


def _new_network(domains: Sequence[Domain]) -> FastMatcher:
    lexicon = get_word_lexicon(bundled_pieces(), bundled_words())
    words, subwords = bundled_tables()
    uses = [Counter(t.text for r in domain.reviews for t in r.doc) for domain in domains]
    every_use = sum(uses, Counter())
    pieces = torch.from_numpy(lexicon.look_up_words(every_use)[:, :-1].copy())
    row_of = dict(zip(every_use, pieces[:, 0].tolist(), strict=True))
    domains_of_row = Counter(row for words in uses for row in sorted({row_of[w] for w in words}))
    del domains_of_row[1]  # the unknown word
    rows = [row for row, _ in domains_of_row.most_common(_CORRECTED)]
    shapes = [{"rows": 0, "width": table.codes.shape[1]} for table in (words, subwords)]
    network = FastMatcher(
        words=shapes[0],
        subwords=shapes[1],
        vocabulary=len(words.codes),
        width=_WIDTH,
        corrected=len(rows),
    )
    network.use_tables(words, subwords)
    network.slots[rows] = torch.arange(1, len(rows) + 1, dtype=torch.int16)
    frequencies = torch.tensor([*every_use.values()], dtype=torch.float)
    network.start_from(pieces[frequencies.multinomial(60_000, replacement=True)])
    return network


def _episodes(coded: Sequence[Domain], written: Sequence[Domain]) -> Iterator[Episode]:
    random = Random(0)
    sources = (in_turns(coded, random), _SENTENCES), (in_turns(written, random), _WRITTEN_SENTENCES)
    while True:
        domains, size = sources[random.random() < _WRITTEN_SHARE]
        domain = next(domains)
        yield Episode(draw(domain.reviews, size, random), domain.described(random), domain.kinds)
