"""The workflow `spacy project run train`, and its steps after `prepare`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..devices import use_device
from ..errors import OposumError
from ..training.project import CORPUS, CORPUS_FILES, copy_project, read_config
from ..writing import new_file, new_files
from . import app
from .console import print_gains, tell
from .flags import DeviceFlag, Encoding, Lang

if TYPE_CHECKING:
    from ..training.fitting import Progress


@app.command()
def project(folder: Annotated[Path, typer.Argument(help="Where to write it.")]) -> None:
    """Write the training workflow and its configs, to train without a clone."""
    copy_project(folder)
    tell(f"Wrote {folder}. In that folder, run `spacy project run train`.")


@app.command()
def seeds(
    labels: Annotated[Path, typer.Argument(help="A table of `text` and `aspect`, or a .asp file.")],
    output: Annotated[Path, typer.Option(help="The seed file to write.")] = Path("seeds.yml"),
    count: Annotated[int, typer.Option(min=1, help="Seeds for each aspect.")] = 30,
    lang: Lang = "en",
    encoding: Encoding = None,
) -> None:
    """Find weighted seed words in a few labelled clauses, as a file for --aspects."""
    from ..seeds import write_seeds
    from ..training.clarity import clarity_seeds
    from ..training.labelled import read_labelled
    from ..training.preparation import blank_pipeline

    with new_file(output, inputs=[labels]) as new:
        found = clarity_seeds(read_labelled(blank_pipeline(lang), labels, None, encoding), count)
        short = {a: {w: float(f"{z:.3g}") for w, z in words.items()} for a, words in found.items()}
        write_seeds(short, new)
    for aspect, words in found.items():
        tell(f"{aspect}: {', '.join(list(words)[:8])}")
    tell(f"Wrote {output}. Edit it as you like, and pass it to --aspects.")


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
    if config and "word_vectors" not in read_config(config).get("paths", {}):
        tell(f"{config} needs no word vectors.")
        return
    learners = {LEMMAS: lemma_vectors, WORDS: word_vectors}
    with new_files(output, learners, inputs=[corpus], recognise=Path.is_file) as staged:
        vocab = blank_pipeline(lang).vocab
        docs = [doc for doc in read_docs(corpus, vocab) if not labels(doc).get("domain")]
        for name, learn in learners.items():
            learn(docs, seed).write(staged.path(name))
    tell(f"Wrote {' and '.join(learners)} in {output}.")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def train(
    context: typer.Context,
    config: Annotated[
        Path, typer.Argument(help="A spaCy config, or one of ours by name, such as fast.")
    ],
    output: Annotated[Path, typer.Option(help="For model-best and model-last.")],
    device: DeviceFlag = "auto",
) -> None:
    """Run `spacy train`, and keep what beats its start. Other flags override the config."""
    from spacy.cli._util import parse_config_overrides, show_validation_error

    from ..training.fitting import CHECKPOINTS, fit

    overrides = parse_config_overrides(context.args)
    paths = read_config(config, overrides).get("paths", {})
    corpus = Path(paths["train"]).parent if paths.get("train") else CORPUS
    for name, file in CORPUS_FILES.items():
        if paths.get(name, "") is None and (name in ("train", "dev") or (corpus / file).exists()):
            overrides[f"paths.{name}"] = str(corpus / file)
    gpu = use_device(device)
    inputs: list[str | Path] = [config, *(path for path in paths.values() if isinstance(path, str))]
    with (
        new_files(output, CHECKPOINTS, inputs=inputs, recognise=_is_checkpoint) as staged,
        show_validation_error(config, hint_fill=False),
    ):
        progress = fit(read_config(config, overrides), staged.folder, gpu)
    _print_progress(progress)
    typer.echo(f"Wrote {output / CHECKPOINTS[0]}. Pass it to --pipeline, or to spacy.load.")


@app.command()
def scores(
    pipeline: Annotated[Path, typer.Argument(help="A model-best from `train`.")],
    output: Annotated[Path | None, typer.Option(help="For the kept scores, as JSON.")] = None,
) -> None:
    """Show how a trained pipeline did on the held-out reviews, before and after."""
    from ..training.fitting import kept_scores, read_progress

    if not (progress := read_progress(_read_json(pipeline / "meta.json"))):
        raise OposumError(f"{pipeline} has no scores from `spacy-oposum train`. Run that first.")
    if output:
        with new_files(output.parent, [output.name], recognise=_is_metrics) as staged:
            text = json.dumps(kept_scores(progress), indent=2)
            staged.path(output.name).write_text(text, encoding="utf-8")
    _print_progress(progress)


def _print_progress(progress: Mapping[str, "Progress"]) -> None:
    from ..training.card import MEANINGS

    rows = [
        (f"{name}: {MEANINGS.get(score, score)}", (each.before.get(score, 0.0), after))
        for name, each in progress.items()
        for score, after in each.after.items()
    ]
    print_gains("on the held-out reviews", rows)
    for name, each in progress.items():
        if not each.kept:
            typer.echo(f"Training did not improve {name}, so it is kept as it was before.")
    if "mate_aspects" in progress and not progress["mate_aspects"].after:
        typer.echo(
            "The aspects could not be scored: no held-out review has labels or a teacher's answers."
        )


def _is_checkpoint(folder: Path) -> bool:
    config = folder / "config.cfg"
    trained = "performance" in _read_json(folder / "meta.json") and config.is_file()
    return trained and b"spacy_oposum." in config.read_bytes()


def _is_metrics(path: Path) -> bool:
    return "mate_aspects" in _read_json(path)


def _read_json(path: Path) -> dict:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
