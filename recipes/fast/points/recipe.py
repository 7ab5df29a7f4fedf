"""Trains the matcher of `fast` over the bundled tables, on the codes and on a teacher's answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice
from random import Random

import torch
from spacy.tokens import Doc
from thinc.util import get_torch_default_device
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
from .teacher import Teacher

STEPS = 4000
_WIDTH, _CORRECTED = 256, 7000
_SENTENCES, _WRITTEN_SENTENCES = 160, 110  # in a step
_WRITTEN_SHARE = 0.3  # of the steps
_RATE = 3e-3
_TAUGHT = 4.0  # the weight of the teacher's answers, against the codes


def train_fast(coded: Sequence[Domain], written: Sequence[Domain], teacher: Teacher) -> FastMatcher:
    torch.manual_seed(0)
    docs = [[doc for doc, _ in each.reviews] for each in teacher.taught]
    docs += [[review.doc for review in domain.reviews] for domain in written]
    network = _new_network(docs).to(get_torch_default_device()).train()
    model, averaged = matcher_model(network), deepcopy(network)
    both = zip(_episodes(coded, written), teacher.losses(model), strict=False)
    losses = (episode_loss(model, episode) + _TAUGHT * taught for episode, taught in both)
    steps = fit(network, islice(losses, STEPS), lambda n: _RATE * (1 - 0.7 * n / STEPS), averaged)
    for _ in tqdm(steps, total=STEPS, disable=None):
        pass
    return averaged.eval().cpu()


def packed(network: FastMatcher) -> bytes:
    """In half precision, and without the tables, which other files hold."""
    network = deepcopy(network).half()
    tables = network.words, network.subwords
    network.use_tables(*(PieceTable(rows=0, width=table.codes.shape[1]) for table in tables))
    return dump_weights(network)


def _new_network(domains: Sequence[Sequence[Doc]]) -> FastMatcher:
    lexicon = get_word_lexicon(bundled_pieces(), bundled_words())
    words, subwords = bundled_tables()
    uses = [Counter(token.text for doc in docs for token in doc) for docs in domains]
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
