import json
from pathlib import Path
from typing import Annotated

import typer

from ..writing import new_folder
from . import app
from .console import print_gains, tell
from .flags import Encoding, Pipeline


@app.command()
def teach(
    path: Annotated[
        Path,
        typer.Argument(metavar="SHEET", help="From `sample`, or any table of text and labels."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where the pipeline goes.")
    ],
    aspects: Annotated[
        str | None, typer.Option(metavar="PRESET|FILE", help="By default, the sheet's.")
    ] = None,
    pipeline: Pipeline = None,
    encoding: Encoding = None,
) -> None:
    """Learn aspects and signs from a corrected sheet or labelled clauses, and write a pipeline."""
    from ..analysis.scoring import load_scorer
    from ..pipeline.loading import is_named
    from ..training.card import describe
    from ..training.label_files import LabelFile
    from ..training.teaching import require_teachable, teach_pipeline

    with new_folder(output, inputs=[path, aspects], recognise=_is_taught) as new:
        file = LabelFile(path, encoding)
        scorer = load_scorer(pipeline, "cpu")
        require_teachable(scorer.aspects)
        if aspects is not None:
            scorer.aspects.set_seeds(aspects)
        elif not is_named(pipeline) and file.covered_by(scorer.aspects.seeds):
            tell("Aspects are the pipeline's own.")
        else:
            seeds, origin = file.seeds()
            scorer.aspects.set_seeds(seeds)
            tell(origin)
        docs, names, notes = file.read(scorer.nlp, scorer.aspects.labels)
        for note in notes:
            tell(note)
        outcome = teach_pipeline(scorer.nlp, scorer.aspects, docs, names)
        describe(scorer.nlp, {"label_f": max(outcome.f1())})
        scorer.nlp.meta.pop("training", None)  # an earlier `train`'s scores hold no longer
        scorer.nlp.to_disk(new)
    scores = {name: outcome.f1(column) for column, name in enumerate(names)}
    typer.echo(f"Cross-validated F1 on {len(docs):,} reviews")
    print_gains("aspect", [*scores.items(), ("all aspects", outcome.f1())])
    if outcome.improved:
        typer.echo(
            f"Wrote the taught pipeline to {output}. Pass it to --pipeline, or to spacy.load."
        )
    else:
        typer.echo(
            f"Teaching did not help, so {output} has the pipeline as it was, with these aspects."
        )


def _is_taught(folder: Path) -> bool:
    """Whether `teach` wrote the folder, and nothing has been put beside the pipeline."""
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        parts = {"config.cfg", "meta.json", "tokenizer", "vocab", *meta["components"]}
    except (OSError, ValueError, LookupError, TypeError):
        return False
    names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    return "taught_reviews" in meta and names <= parts
