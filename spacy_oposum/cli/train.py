"""The workflow `spacy project run train`, and its steps: seeds, prepare, vectors and train."""

import configparser
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from ..devices import use_device
from ..errors import OposumError
from ..reviews.records import ReadOptions
from ..training.project import CONFIGS, copy_project
from . import app
from .evaluate import DeviceFlag, Encoding
from .reading import tell, with_reading_flags
from .writing import checked_output

Lang = Annotated[str, typer.Option(help="The language of the reviews, as spaCy's code.")]
_CORPUS = Path("corpus")
_CORPUS_FILES = {"train": "train.spacy", "dev": "dev.spacy", "word_vectors": "vectors"}


@app.command()
def project(folder: Annotated[Path, typer.Argument(help="Where to write it.")]) -> None:
    """Write the training workflow and its configs, to train without a clone."""
    copy_project(folder)
    tell(f"Wrote {folder}. In that folder, run `spacy project run train`.")


@app.command()
def seeds(
    labels: Annotated[Path, typer.Argument(help="A table of `text` and `aspect`, or a .asp file.")],
    output: Annotated[
        Path | None, typer.Option(help="The seed file to write.", show_default="seeds.yml")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="Seeds for each aspect.")] = 30,
    lang: Lang = "en",
    encoding: Encoding = None,
) -> None:
    """Find weighted seed words in a few labelled clauses, as a file for --aspects."""
    from ..seeds import write_seeds
    from ..training.clarity import clarity_seeds
    from ..training.labelled import read_labelled
    from ..training.preparation import blank_pipeline

    output = checked_output(output, [labels], Path("seeds.yml"))
    found = clarity_seeds(read_labelled(blank_pipeline(lang), labels, None, encoding), count)
    short = {
        a: {word: float(f"{z:.3g}") for word, z in words.items()} for a, words in found.items()
    }
    write_seeds(short, output)
    for aspect, words in found.items():
        tell(f"{aspect}: {', '.join(list(words)[:8])}")
    tell(f"Wrote {output}. Edit it as you like, and pass it to --aspects.")


@app.command()
@with_reading_flags
def prepare(
    options: ReadOptions,
    exports: Annotated[
        list[Path] | None,
        typer.Argument(metavar="REVIEWS", help="As for summarize. Optional with --labels."),
    ] = None,
    output: Annotated[Path, typer.Option(help="For train.spacy and dev.spacy.")] = _CORPUS,
    lang: Lang = "en",
    other: Annotated[
        list[Path] | None,
        typer.Option(help="Reviews of another kind of product, for MATE+MT. May be repeated."),
    ] = None,
    labels: Annotated[str, typer.Option(help="A few labelled clauses: `text` and `aspect`.")] = "",
    aspects: Annotated[
        str | None, typer.Option(help="The preset or seed file that --labels is checked against.")
    ] = None,
    device: DeviceFlag = "auto",
) -> None:
    """Segment reviews (or read OPOSUM's .trn files), and split them for training."""
    from ..seeds import load_seeds
    from ..training import preparation
    from ..training.labelled import read_labelled
    from ..training.readers import write_docs

    if not exports and not labels:
        raise OposumError("Name the reviews to train on, a file of --labels, or both.")
    use_device(device)
    nlp = preparation.blank_pipeline(lang)
    nlp.add_pipe("edu_segmenter")
    names = list(load_seeds(aspects)) if aspects else None
    labelled = read_labelled(nlp, Path(labels), names, options.encoding) if labels else []
    with ExitStack() as stack:
        own = stack.enter_context(
            preparation.open_training_reviews(nlp, exports or [], tell, options)
        )
        domains = [
            stack.enter_context(preparation.open_training_reviews(nlp, [path], tell))
            for path in other or ()
        ]
        train, dev = preparation.split_docs(list(own), labelled)
        others = preparation.as_other_domains(domains, train, dev)
    if not any("rating" in doc.cats for doc in train):
        tell("The reviews have no ratings, so polarity cannot be trained on them.")
    output.mkdir(parents=True, exist_ok=True)
    write_docs(train + others, output / "train.spacy")
    write_docs(dev, output / "dev.spacy")
    tell(
        f"Wrote {output}: {len(train):,} reviews to train on "
        f"({len(set(labelled) - set(dev)):,} labelled), "
        f"{len(others):,} of other domains, and {len(dev):,} held out."
    )


@app.command()
def vectors(
    corpus: Annotated[Path, typer.Argument(help="train.spacy, from `prepare`.")],
    output: Annotated[Path, typer.Option(help="The folder for the vectors.")],
    lang: Lang = "en",
    config: Annotated[
        Path | None, typer.Option(help="Do nothing if this config has no `paths.word_vectors`.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Of the random numbers.")] = 0,
) -> None:
    """Learn skip-gram vectors of a corpus's lemmas and words, for the `paper` config."""
    from ..models.paper.words import LEMMAS, WORDS
    from ..training.gold import labels
    from ..training.preparation import blank_pipeline
    from ..training.readers import read_docs
    from ..training.vectors import lemma_vectors, word_vectors

    output.mkdir(parents=True, exist_ok=True)
    if config and "word_vectors" not in _read_config(_find_config(config)).get("paths", {}):
        tell(f"{config} needs no word vectors.")
        return
    docs = [d for d in read_docs(corpus, blank_pipeline(lang).vocab) if not labels(d).get("domain")]
    for name, learn in {LEMMAS: lemma_vectors, WORDS: word_vectors}.items():
        table = learn(docs, seed)
        table.write(output / name)
        tell(f"Wrote {output / name}: {len(table.names) - 1:,} vectors.")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def train(
    context: typer.Context,
    config: Annotated[
        Path, typer.Argument(help="A spaCy config, or one of ours by name, such as fast.")
    ],
    output: Annotated[Path, typer.Option(help="For model-best and model-last.")],
    device: DeviceFlag = "auto",
) -> None:
    """Run `spacy train` on a GPU where there is one. Other flags override the config."""
    from spacy.cli._util import parse_config_overrides
    from spacy.cli.train import train as spacy_train

    overrides = parse_config_overrides(context.args)
    found = _find_config(config)
    paths = _read_config(found).get("paths", {})
    for name, file in _CORPUS_FILES.items():
        if name in paths and paths[name] is None:
            overrides.setdefault(f"paths.{name}", str(_CORPUS / file))
    spacy_train(found, output, use_gpu=use_device(device), overrides=overrides)


def _find_config(given: Path) -> Path:
    """A file, or else one of ours by its name."""
    if given.is_file():
        return given
    ours = {path.stem: path for path in sorted(CONFIGS.glob("*.cfg"))}
    if given.stem in ours and given.parent == Path():
        return ours[given.stem]
    raise OposumError(
        f"There is no config {given}. Name one of {', '.join(ours)}, or a file. "
        "`spacy-oposum project FOLDER` writes ours, to edit."
    )


def _read_config(path: Path) -> Mapping[str, Any]:
    from spacy.util import load_config

    try:
        return load_config(path)
    except (ValueError, configparser.Error) as error:
        raise OposumError(f"{path} is not a spaCy config: {error}") from error
