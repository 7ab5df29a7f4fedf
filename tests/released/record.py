"""Writes `0.1.0.zip`. Run it with release 0.1.0 installed, never with a later one.

Wherever a pipeline's file repeats the shipped weights, the zip holds a placeholder. The test puts
them back, and checks that the bytes are those that the release wrote.
"""

import csv
import hashlib
import json
import tempfile
import zipfile
from pathlib import Path

import spacy
from safetensors.numpy import load_file
from spacy.tokens import DocBin

import spacy_oposum

ROOT = Path(__file__).parents[2]
ARCHIVE = Path(__file__).with_name("0.1.0.zip")
SEEDS = {"sound": {"sound": 1.0, "bass": 0.5}, "battery life": {"battery": 1.0, "$20 charger": 2.0}}


def shipped_parts():
    """The larger runs of bytes in `bundled/`, by their placeholders."""
    folder = Path(spacy_oposum.__file__).with_name("bundled")
    parts = {"pieces": (folder / "pieces.txt").read_text("utf-8").encode()}
    for name in ("segmenter", "aspects", "polarity", "salience"):
        for key, array in load_file(folder / f"{name}.safetensors").items():
            if array.nbytes > 2000 and array.any():
                parts[f"{name} {key}"] = array.tobytes()
    return {f"<<{name}>>".encode(): part for name, part in sorted(parts.items())}


def values(docs):
    """What the Docs say: the words, and the numbers."""
    words, numbers = [], []
    for doc in docs:
        numbers.append(doc._.rating)
        for span in doc.spans["edus"]:
            words.append([span.text, span._.aspect, list(span._.aspects), span._.sentiment])
            numbers += [span._.polarity, span._.salience, *span._.aspect_scores.values()]
    return {"words": words, "numbers": numbers}


def listener_shapes():
    """The saved state of the `transformer` networks, whose encoder is too large to keep."""
    from spacy_oposum.models.fast import load_bundled
    from spacy_oposum.nn import heads, state_aspects

    tagger, milnet = (load_bundled(k).settings for k in (heads.BoundaryTagger, heads.PieceMilnet))
    networks = [
        heads.StateTagger(width=8, shapes=40, fast=tagger, share=0.6),
        heads.StateMilnet(width=8, fast=milnet, share=0.6),
        state_aspects.StateMate(width=8, rows=9, table_width=4),
    ]
    return [{key: list(v.shape) for key, v in each.state_dict().items()} for each in networks]


def train_paper(fast, reviews, folder):
    from spacy_oposum.corpora.gold import to_example

    from spacy_oposum.models.words import LEMMAS, WORDS
    from spacy_oposum.training.vectors import lemma_vectors, word_vectors

    docs = list(fast.pipe(review["text"] for review in reviews))
    for doc, review in zip(docs, reviews, strict=True):
        doc.cats["rating"] = float(review["rating"])
    for name, table in {LEMMAS: lemma_vectors(docs), WORDS: word_vectors(docs)}.items():
        table._replace(vectors=table.vectors[:, :8].copy()).write(folder / name)
    overrides = {"paths.word_vectors": str(folder), "components.milnet_polarity.model.maps": 2}
    config = spacy.util.load_config(ROOT / "configs/paper.cfg", overrides)
    config["initialize"] = {"components": {"mate_aspects": {"seeds": "bluetooth"}}}
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = [to_example(doc, vocab=nlp.vocab) for doc in docs]
    optimizer = nlp.initialize(lambda: examples)
    nlp.update(examples, sgd=optimizer, exclude=["edu_segmenter", "opinion_summarizer"])
    nlp.config["paths"]["word_vectors"] = "vectors"
    return nlp


def main(folder, scratch):
    from spacy_oposum.pipeline.assemble import default_pipeline
    from spacy_oposum.seeds import write_seeds

    with (ROOT / "assets/sample_reviews.csv").open(encoding="utf-8") as file:
        reviews = list(csv.DictReader(file))
    spacy.util.fix_random_seed(0)
    texts = [review["text"] for review in reviews[:12]]
    expected = {"texts": texts, "listeners": listener_shapes()}
    paper = train_paper(default_pipeline(), reviews, scratch)
    for name, nlp in {"fast": default_pipeline(SEEDS), "paper": paper}.items():
        nlp.to_disk(folder / name)
        expected[name] = values(spacy.load(folder / name).pipe(texts))
    DocBin(docs=spacy.load(folder / "fast").pipe(texts)).to_disk(folder / "docs.spacy")
    write_seeds(SEEDS, folder / "seeds.yml")
    spacy_oposum.summarize(texts, pipeline=folder / "fast", output=scratch)
    (scratch / "summaries.json").rename(folder / "summaries.json")
    (folder / "expected.json").write_text(json.dumps(expected))

    parts = shipped_parts()
    with zipfile.ZipFile(ARCHIVE, "w", zipfile.ZIP_LZMA) as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            data = path.read_bytes()
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            entry.comment = hashlib.sha256(data).hexdigest().encode()
            for placeholder, part in parts.items():
                data = data.replace(part, placeholder)
            archive.writestr(entry, data, zipfile.ZIP_LZMA)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        main(Path(first), Path(second))
