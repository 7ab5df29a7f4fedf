"""`spacy-oposum opinions`: the corpora, baselines and scores of `opinion_spans`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..devices import Device, use_device
from ..errors import OposumError
from ..writing import new_file
from . import app
from .console import print_figures
from .flags import DeviceFlag

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

opinions = typer.Typer(no_args_is_help=True)
app.add_typer(opinions, name="opinions", help="Holders, targets and expressions of opinions.")

Corpus = Annotated[
    Path,
    typer.Argument(exists=True, help="SemEval JSON, or a KAF file, folder or tar archive."),
]
Pipeline = Annotated[str, typer.Argument(help="The name or path of a trained pipeline.")]
Tokenize = Annotated[bool, typer.Option(help="Use the pipeline's tokenizer, not the spaces.")]
SCORES = {
    "graph F1": "opinions_f",
    "precision": "opinions_p",
    "recall": "opinions_r",
    "holders": "opinion_holders_f",
    "targets": "opinion_targets_f",
    "expressions": "opinion_expressions_f",
}


@opinions.command()
def statistics(corpus: Corpus) -> None:
    """Count the texts, holders, targets and expressions in each language."""
    from ..training.annotations import corpus_statistics
    from ..training.opinions import by_language

    languages = by_language(_read(corpus).values())
    _print_table({name: corpus_statistics(docs) for name, docs in languages.items()})


@opinions.command()
def agreement(first: Corpus, second: Corpus) -> None:
    """AvgAgr and polarity MSE between two annotations of the same texts."""
    from ..training import annotations

    ours, theirs = _read(first), _read(second)
    if len(ours) == len(theirs) == 1:
        theirs = dict(zip(ours, theirs.values(), strict=True))
    _print_table({"agreement": annotations.agreement(ours, theirs)})


@opinions.command()
def baselines(
    corpus: Corpus,
    test: Annotated[Path | None, typer.Option(exists=True, help="Score on this instead.")] = None,
    tags: Annotated[
        Path | None, typer.Option(exists=True, help="KAF with the same sentences, for their tags.")
    ] = None,
) -> None:
    """Score a CRF and a linear SVM by 10-fold cross-validation, in each language."""
    from ..evaluation.opinion_baselines import borrow_tags, cross_validate, score_baselines
    from ..training.opinions import by_language

    train, held_out, tagged = (
        list(_read(path).values()) if path else [] for path in (corpus, test, tags)
    )
    borrow_tags(train + held_out, tagged)
    if test:
        _print_table({str(test): score_baselines(train, held_out)})
    else:
        _print_table({name: cross_validate(docs) for name, docs in by_language(train).items()})


@opinions.command()
def evaluate(
    pipeline: Pipeline,
    corpora: Annotated[list[str], typer.Argument(help="Annotated files; * is expanded.")],
    tokenize: Tokenize = False,
    device: DeviceFlag = "auto",
) -> None:
    """Sentiment Graph F1 and token-level F1 on each corpus."""
    from ..training.opinions import matching_paths, read_opinions, to_examples

    paths = [path for pattern in corpora for path in matching_paths(pattern)]
    nlp = _load(pipeline, device)
    rows = {}
    for path in paths:
        docs = read_opinions(path, nlp.vocab).values()
        scores = nlp.evaluate(to_examples(nlp, docs, tokenize=tokenize))
        rows[str(path)] = {title: scores[key] for title, key in SCORES.items()}
    _print_table(rows)


@opinions.command()
def convert(
    corpus: Corpus,
    output: Annotated[Path, typer.Argument(help="The SemEval JSON file to write.")],
    pipeline: Annotated[
        str | None, typer.Option(help="Write this pipeline's opinions in place of the corpus's.")
    ] = None,
    tokenize: Tokenize = False,
    device: DeviceFlag = "auto",
) -> None:
    """Write a corpus, or predictions for its texts, in the SemEval format."""
    from ..training.opinions import read_opinions, to_examples
    from ..training.semeval import write_semeval

    with new_file(output, inputs=[corpus]) as new:
        if pipeline is None:
            docs = _read(corpus)
        else:
            nlp = _load(pipeline, device)
            gold = read_opinions(corpus, nlp.vocab)
            texts = (eg.predicted for eg in to_examples(nlp, gold.values(), tokenize=tokenize))
            docs = dict(zip(gold, nlp.pipe(texts), strict=True))
        write_semeval(docs, new)


def _read(corpus: Path) -> "dict[str, Doc]":
    from spacy.vocab import Vocab

    from ..training.opinions import read_opinions

    return read_opinions(corpus, Vocab())


def _load(pipeline: str, device: Device) -> "Language":
    from ..pipeline.loading import load_pipeline

    use_device(device)
    nlp = load_pipeline(pipeline)
    if "opinion_spans" not in nlp.pipe_factories.values():
        raise OposumError(f"{pipeline} has no opinion_spans component.")
    return nlp


def _print_table(rows: Mapping[str, Mapping[str, float | None]]) -> None:
    def shown(value: float | None) -> str:
        if value is None:
            return "-"
        return str(value) if isinstance(value, int) else f"{value:.3f}"

    header = ["", *next(iter(rows.values()))]
    print_figures(header, ([name, *map(shown, row.values())] for name, row in rows.items()))
