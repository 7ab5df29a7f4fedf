"""Writes `0.1.0.tar.xz`. Run it with commit cbfc03e installed, never with a later one.

The pipelines are made and saved by that release's code, with tiny random weights in the place of
the bundled ones and of the public encoders.
"""

import csv
import json
import os
import string
import tarfile
import tempfile
import zipfile
from pathlib import Path

import spacy
import torch
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

import spacy_oposum

ARCHIVE = Path(__file__).resolve().with_name("0.1.0.tar.xz")
SEEDS = {"sound": {"sound": 1.0, "bass": 0.5}, "battery life": {"battery": 1.0, "$20 charger": 2.0}}
TEXTS = [
    "The sound is great, but the battery is awful. I wish the bass was deeper!",
    "TERRIBLE batery:(\nIt broke!Avoid the $20 charger",
    "Sooo good. I didn't like the price, and l'eau is not included…",
    "",
]
WORDS = "the sound is great but battery awful i was bass it charger good not and price".split()
PIECES = ["[PAD]", "[UNK]", *WORDS, *string.punctuation, *string.digits, *string.ascii_lowercase]
PIECES = list(dict.fromkeys(PIECES + [f"##{c}" for c in string.ascii_lowercase + string.digits]))


def values(docs):
    """What the Docs say: the words, and the numbers."""
    words, numbers = [], []
    for doc in docs:
        if "edus" in doc.spans:
            numbers.append(doc._.rating or 0)
        for span in doc.spans.get("edus", ()):
            words.append([span.text, span._.aspect, list(span._.aspects), span._.sentiment])
            words.append([span._.sentiments, span._.request])
            numbers += [span._.polarity, span._.salience, *span._.aspect_scores.values()]
        words += [[span.text, span.label_] for span in doc.spans.get("opinions", ())]
    return {"words": words, "numbers": numbers}


@torch.no_grad()
def scrambled(network):
    """No weight stays zero. They repeat, so that they compress."""
    pool = torch.randn(251, generator=torch.Generator().manual_seed(0))
    for i, (name, tensor) in enumerate(network.state_dict().items()):
        noise = pool[(torch.arange(tensor.numel()) + 7 * i) % len(pool)].view_as(tensor)
        if name.endswith("codes"):
            tensor.copy_(30 * noise)
        elif name.endswith("scales"):
            tensor.fill_(0.02)
        elif tensor.dim() == 0:
            tensor.fill_(400 if name.endswith("updates") else 0.5)
        elif tensor.is_floating_point() and "seeds." not in name:
            tensor.copy_(noise * (tensor[0].numel() ** -0.5 if tensor.dim() > 1 else 0.1))
    return network


def scramble(nlp, *names):
    from spacy_oposum.models.network import get_network

    for name in names:
        scrambled(get_network(nlp.get_pipe(name).model))
    return nlp


def shrink_bundled(folder):
    from spacy_oposum.models import contextual, fast, spelling
    from spacy_oposum.nn.weights import dump_weights

    table = {"rows": len(PIECES), "table_width": 4, "width": 8, "dilations": [1, 2]}
    encoder = {**table, "table_width": 6, "corrected": 9, "shapes": 40}
    networks = [
        fast.BoundaryTagger(**table, shapes=40),
        fast.PieceMate(rows=len(PIECES), width=8),
        fast.PieceMilnet(**table, classes=5),
        fast.ContextMilnet(encoder=encoder, revision="tiny"),
        fast.SeedAttention(width=8, meaning_width=12),
        fast.SalienceRanker(rows=len(PIECES), shapes=40),
    ]
    for network in networks:
        (folder / fast.FILES[type(network)]).write_bytes(dump_weights(scrambled(network)))
    (folder / fast.RANKER_V2).write_bytes(dump_weights(networks[-1]))
    for name in ("pieces.txt", "words.txt"):
        (folder / name).write_text("\n".join(PIECES))
    fast.BUNDLED = contextual.BUNDLED = folder
    spelling._WIDTH = 8


def tiny_encoder(folder):
    import transformers

    vocab = {piece: i for i, piece in enumerate([*PIECES, "[CLS]", "[SEP]", "[MASK]"])}
    transformers.BertTokenizer(vocab=vocab).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(vocab), num_hidden_layers=2, **sizes)
    model = scrambled(transformers.BertModel(config))
    for module in model.modules():
        if isinstance(module, torch.nn.LayerNorm):
            module.weight.data += 1
    model.save_pretrained(folder)
    return model


def ready(name, encoder, folder):
    from spacy_oposum.nn.adaptation import Adaptation, LowRankUpdates
    from spacy_oposum.nn.weights import dump_weights
    from spacy_oposum.pipeline.ready import READY

    shapes, segments = LowRankUpdates.shapes_of(encoder, 1), name == "multilingual"
    weights = Adaptation(width=16, shapes=shapes, rank=2, word_shapes=40 * segments)
    (folder / name).write_bytes(dump_weights(scrambled(weights)))
    READY[name] = READY[name]._replace(encoder="encoder", adaptation=folder / name)
    return spacy_oposum.load(name, seeds=SEEDS)


def from_config(root, name, overrides):
    config = spacy.util.load_config(root / f"configs/{name}.cfg", overrides)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize(lambda: [Example(nlp.make_doc("good"), nlp.make_doc("good"))], sgd=Adam())
    return nlp


def assembled(root, name):
    model = "components.transformer.model"
    nlp = from_config(root, name, {f"{model}.name": "encoder", f"{model}.mixed_precision": False})
    nlp.get_pipe("mate_aspects").set_seeds(SEEDS)
    return scramble(nlp, "edu_segmenter", "mate_aspects", "milnet_polarity")


def spans(root, name, overrides):
    model = "components.opinion_spans.model"
    overrides = {f"{model}.tok2vec.{key}": value for key, value in overrides.items()}
    overrides |= {f"{model}.width": 8, "components.opinion_spans.threshold": 0.3}
    nlp = scramble(from_config(root, name, overrides), "opinion_spans")
    nlp.get_pipe("opinion_spans").cfg["trained"] = True
    return nlp


def version_1():
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    kinds = {
        "mate_aspects": "FastMate",
        "milnet_polarity": "FastMilnet",
        "opinion_summarizer": "SalienceRanker",
    }
    for name, kind in kinds.items():
        nlp.add_pipe(name, config={"model": {"@architectures": f"spacy_oposum.{kind}.v1"}})
    nlp.get_pipe("edu_segmenter").cfg.pop("tidy")  # which the first pipelines lacked
    nlp.get_pipe("mate_aspects").set_seeds(SEEDS)
    return scramble(nlp, "mate_aspects")


def paper(root):
    from spacy_oposum.models.words import LEMMAS, WORDS, WordVectors

    names = ["", *PIECES[2:20]]
    vectors = WordVectors(names, {w: i for i, w in enumerate(names)}, torch.randn(19, 8).numpy())
    os.mkdir("vectors")
    for name in (LEMMAS, WORDS):
        vectors.write(Path("vectors", name))
    overrides = {"paths.word_vectors": "vectors", "components.milnet_polarity.model.maps": 2}
    nlp = from_config(root, "paper", overrides | {"paths.seeds": "stored/seeds.yml"})
    return scramble(nlp, "milnet_polarity")


def sheets(root):
    """Also the export that they were drawn from, a pipeline taught by one, and a run's summary."""
    from spacy_oposum.cli import app, sample, teach  # noqa: F401

    def run(command):
        app(command.split(), standalone_mode=False)

    lines = (root / "assets/sample_reviews.csv").read_text("utf-8").splitlines(keepends=True)
    Path("stored/reviews.csv").write_text("".join(lines[:41]), "utf-8")
    for kind in ("xlsx", "csv"):
        run(f"sample stored/reviews.csv --pipeline stored/fast --size 25 -o stored/sheet.{kind}")
    with open("stored/sheet.csv", encoding="utf-8-sig", newline="") as file:
        rows = [{**row, "sound": "praise", "battery life": ""} for row in csv.DictReader(file)]
    with open("corrected.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    run("teach corrected.csv --pipeline stored/fast -o stored/taught")
    spacy_oposum.summarize("stored/reviews.csv", pipeline="stored/fast", output="out")
    Path("out/summaries.json").rename("stored/summaries.json")


def main(root):
    from spacy_oposum.seeds import write_seeds

    spacy.util.fix_random_seed(0)
    (stored := Path("stored")).mkdir()
    write_seeds(SEEDS, stored / "seeds.yml")
    shrink_bundled(Path.cwd())
    encoder = tiny_encoder("encoder")
    pipelines = {
        "fast": spacy_oposum.load(seeds=SEEDS),
        "fast-v1": version_1(),
        "paper": paper(root),
        "transformer": ready("transformer", encoder, Path.cwd()),
        "multilingual": ready("multilingual", encoder, Path.cwd()),
        "assembled": assembled(root, "transformer"),
        "assembled-multilingual": assembled(root, "multilingual"),
        "spans-light": spans(root, "opinions_light", {"width": 8, "depth": 1, "embed_size": 20}),
        "spans-transformer": spans(root, "opinions_transformer", {"name": "encoder"}),
    }
    for name, nlp in pipelines.items():
        nlp.to_disk(stored / name)
    sheets(root)
    expected = {n: values(spacy.load(stored / n).pipe(TEXTS)) for n in [*pipelines, "taught"]}
    (stored / "expected.json").write_text(json.dumps(expected))
    DocBin(docs=spacy.load(stored / "transformer").pipe(TEXTS)).to_disk(stored / "docs.spacy")
    # Scored by version 1, before Docs had a sign for each aspect.
    with zipfile.ZipFile(root / "tests/released/0.1.0.zip") as first:
        (stored / "first-docs.spacy").write_bytes(first.read("docs.spacy"))
        words = json.loads(first.read("expected.json"))["fast"]["words"]
        (stored / "first-docs.json").write_text(json.dumps(words))
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        archive.add(stored, ".")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(Path(spacy_oposum.__file__).parents[1])
