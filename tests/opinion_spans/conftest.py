import json
import re

import pytest
import spacy
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_oposum.training.opinions import read_opinions, to_examples

# Model-written. An opinion is its holder, target, expression, polarity and intensity;
# "|" separates the parts of an interrupted span.
SENTENCES = {
    "We adored the terrace but the lift was noisy .": [
        ("We", "the terrace", "adored", "Positive", "Strong"),
        ("", "the lift", "noisy", "Negative", "Standard"),
    ],
    "Llits i coixins molt durs .": [
        ("", "Llits", "molt durs", "Negative", "Strong"),
        ("", "coixins", "molt durs", "Negative", "Strong"),
    ],
    "Oso gela argitsua .": [("", "gela", "Oso|argitsua", "Positive", "Strong")],
    "Never again !": [("", "", "Never again", "Negative", "Standard")],
    "The train left on Monday .": [],
}


def _record(name, text, opinions):
    def field(parts):
        matches = [re.search(re.escape(part), text) for part in parts.split("|") if part]
        return [[m[0] for m in matches], [f"{m.start()}:{m.end()}" for m in matches]]

    names = ("Source", "Target", "Polar_expression", "Polarity", "Intensity")
    entries = [dict(zip(names, (*map(field, o[:3]), *o[3:]), strict=True)) for o in opinions]
    return {"sent_id": name, "text": text, "opinions": entries}


@pytest.fixture(scope="session")
def sentences():
    return SENTENCES


@pytest.fixture(scope="session")
def semeval(tmp_path_factory):
    """Writes (text, opinions) pairs as a SemEval file."""

    def write(pairs):
        path = tmp_path_factory.mktemp("semeval") / "corpus.json"
        records = [_record(f"s{i}", *pair) for i, pair in enumerate(pairs)]
        path.write_text(json.dumps(records), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def corpus(semeval):
    return semeval(SENTENCES.items())


@pytest.fixture(scope="session")
def rows():
    """A Doc's opinions in the form of SENTENCES."""

    def describe(doc):
        return [
            (
                *("|".join(s.text for s in role) for role in (o.holder, o.target, o.expression)),
                o.sentiment.capitalize(),
                "Strong" if o.strong else "Standard",
            )
            for o in doc._.opinions
        ]

    return describe


@pytest.fixture(scope="session")
def overfit(corpus):
    def train(config, steps=60):
        fix_random_seed(0)
        nlp = spacy.blank("xx")
        nlp.add_pipe("opinion_spans", config=config)
        examples = to_examples(nlp, read_opinions(corpus, nlp.vocab).values(), tokenize=False)
        nlp.initialize(lambda: examples)
        optimizer = Adam(0.003)
        for _ in range(steps):
            nlp.update(examples, sgd=optimizer)
        return nlp

    return train


@pytest.fixture(scope="session")
def light(overfit):
    return overfit({})


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """Saves a random transformer of a family, with a vocabulary of SENTENCES."""
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("spacy_transformers")

    def save(family="bert"):
        fix_random_seed(0)
        folder = tmp_path_factory.mktemp(family)
        words = sorted({word for text in SENTENCES for word in text.lower().split()})
        pieces = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", "##s", *words]
        vocab = {piece: index for index, piece in enumerate(pieces)}
        transformers.BertTokenizer(vocab=vocab).save_pretrained(folder)
        config = transformers.AutoConfig.for_model(
            family,
            vocab_size=len(pieces),
            hidden_size=32,
            intermediate_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            pad_token_id=1,
            initializer_range=0.2,
        )
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        return str(folder)

    return save


@pytest.fixture(scope="session")
def transformer_config(tiny_encoder):
    tok2vec = {"@architectures": "spacy_oposum.TransformerTok2Vec.v1", "name": tiny_encoder()}
    model = {"@architectures": "spacy_oposum.OpinionGraph.v1", "width": 96, "tok2vec": tok2vec}
    return {"model": model}


@pytest.fixture(scope="session")
def transformer(overfit, transformer_config):
    return overfit(transformer_config)


@pytest.fixture(scope="session")
def run():
    """Runs `spacy-oposum opinions` and gives the cells of its table."""
    from typer.testing import CliRunner

    from spacy_oposum.cli import app, opinions  # noqa: F401

    def invoke(*arguments):
        result = CliRunner().invoke(app, ["opinions", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return [line.split() for line in result.stdout.splitlines()[1:]]

    return invoke
