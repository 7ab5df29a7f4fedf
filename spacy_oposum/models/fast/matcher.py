"""The point matcher of `fast`, over the tables that its other networks hold."""

from collections.abc import Callable

from spacy.util import registry
from thinc.api import Model

from ...nn.fast.matcher import FastMatcher
from ...nn.fast.opinions import ContextMilnet
from ...nn.fast.table import PieceTable, Subwords
from ..clauses import Clauses
from ..network import Arrays, ClauseModel, build_network
from ..sentences import in_sentences
from .bundled import load_bundled
from .opinions import bundled_words, lexicon_of, word_reader
from .pieces import read_pieces

FILE = "points.safetensors"


@registry.architectures("spacy_oposum.FastMatcher.v1")
def build_fast_matcher() -> ClauseModel:
    """The bundled English matcher: weighted word vectors, read in their sentence and review."""
    network = load_bundled(FastMatcher, FILE)
    network.use_tables(*bundled_tables())
    return matcher_model(network)


def matcher_model(network: FastMatcher) -> ClauseModel:
    reader = word_reader(_read, bundled_words())
    return build_network(reader, FastMatcher, network=network, languages=["en"])


def bundled_tables() -> tuple[PieceTable, PieceTable]:
    """Of words, and of subwords."""
    return load_bundled(ContextMilnet).encoder.table, load_bundled(Subwords).table


def _read(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    return read_pieces(lexicon_of(model), in_sentences(clauses)), lambda gradients: []
