"""The `fast` aspects and polarity, which share one encoder of words in context."""

import json
from collections.abc import Callable
from functools import cache, lru_cache

from spacy.util import registry
from thinc.api import Model

from ...nn.fast.opinions import ContextMate, ContextMilnet
from ...nn.fast.seed_attention import SeedAttention
from ...nn.fast.table import Subwords
from ...seeds import Seeds
from ..clauses import Clauses
from ..network import Arrays, ClauseModel, build_network, get_network
from .bundled import BUNDLED, bundled_pieces, load_bundled
from .lexicon import require_readable
from .phrases import PhraseFinder
from .pieces import read_pieces, seed_arrays
from .whole_words import WordLexicon, get_word_lexicon

WORDS_FILE = "words.txt"


@registry.architectures("spacy_oposum.FastMate.v2")
def build_context_mate(mixed_precision: bool = False) -> ClauseModel:
    """Gives each aspect of a clause a sign of its own, and follows phrases and negative weights."""
    network = assemble_mate(load_bundled(ContextMilnet), load_bundled(SeedAttention))
    return mate_model(network, bundled_words(), read_with_seeds, mixed_precision)


@registry.architectures("spacy_oposum.FastMilnet.v2")
def build_context_milnet(mixed_precision: bool = False) -> ClauseModel:
    """Reads a clause beside its neighbours, and also finds requests."""
    model = build_network(
        word_reader(read_words, bundled_words()),
        ContextMilnet,
        network=load_bundled(ContextMilnet),
        languages=["en"],
        mixed_precision=mixed_precision,
    )
    model.attrs["happy_band"] = 1.0
    return model


def mate_model(
    network: ContextMate, words: str, read: Callable, mixed_precision: bool = False
) -> ClauseModel:
    model = build_network(
        word_reader(read, words, seeds="{}"),
        type(network),
        network=network,
        languages=["en"],
        mixed_precision=mixed_precision,
    )
    model.attrs.update(set_seeds=_set_seeds, negative_weights=True, aspect_signs=True)
    return model


def assemble_mate(milnet: ContextMilnet, attention: SeedAttention) -> ContextMate:
    """The package holds the encoder and the subword table once, in other networks' files."""
    subwords = load_bundled(Subwords)
    network = ContextMate(
        **milnet.settings,
        subwords=subwords.settings,
        meaning_width=attention.settings["meaning_width"],
    )
    network.encoder, network.subwords = milnet.encoder, subwords.table
    network.attention = attention.requires_grad_(False)
    return network


@cache
def bundled_words() -> str:
    return (BUNDLED / WORDS_FILE).read_text(encoding="utf-8")


def word_reader(read: Callable, words: str, **attrs: str) -> Model[Clauses, Arrays]:
    """The vocabularies are saved with the model, so a pipeline outlives the bundled ones."""
    return Model("words", read, attrs={"pieces": bundled_pieces(), "words": words, **attrs})


def lexicon_of(reader: Model) -> WordLexicon:
    return get_word_lexicon(reader.attrs["pieces"], reader.attrs["words"])


def read_words(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    return read_pieces(lexicon_of(model), clauses), lambda gradients: []


def read_with_seeds(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    arrays, backprop = read_words(model, clauses, is_train)
    seeds, finder = _prepared(lexicon_of(model), model.attrs["seeds"])
    phrases, muted = finder.find(clauses)
    if muted is not None:
        arrays = {**arrays, "muted": muted[arrays["positions"]]}
    return {**arrays, **seeds, "phrases": phrases}, backprop


@lru_cache(maxsize=8)
def _prepared(lexicon: WordLexicon, seeds_json: str) -> tuple[Arrays, PhraseFinder]:
    seeds = json.loads(seeds_json)
    return seed_arrays(lexicon, seeds), PhraseFinder(seeds)


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    reader = model.get_ref("reader")
    require_readable(reader.attrs["pieces"], seeds)
    reader.attrs["seeds"] = json.dumps(seeds)
    get_network(model).use_aspects(len(seeds))
