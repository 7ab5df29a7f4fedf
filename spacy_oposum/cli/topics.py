"""`spacy-oposum topics`: what a trained ABAE found, and which aspect each topic stands for."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import OposumError
from ..writing import new_folder
from . import app


@app.command()
def topics(
    pipeline: Annotated[str, typer.Argument(help="A pipeline whose aspect model is ABAE.")],
    assign: Annotated[
        list[str] | None, typer.Option(help="TOPIC=ASPECT, such as 3=sound. May be repeated.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(help="Give each topic its commonest aspect in these clauses.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Save the remapped pipeline here.")] = None,
) -> None:
    """List ABAE's topics by their nearest words, and map them to aspects."""
    from ..evaluation.experiment import component
    from ..evaluation.paper.topics import assign_topics, commonest_labels, list_topics
    from ..evaluation.tables import Row, Table
    from ..pipeline.loading import load_pipeline
    from ..training.labelled import read_labelled

    nlp = load_pipeline(pipeline)
    aspects = component(nlp, "mate_aspects")
    if labels:
        assign_topics(
            aspects, commonest_labels(aspects, read_labelled(nlp, labels, aspects.labels))
        )
    for pair in assign or ():
        topic, _, aspect = map(str.strip, pair.partition("="))
        if not topic.isdecimal():
            raise OposumError(f"--assign takes TOPIC=ASPECT, such as 3=sound, not {pair!r}.")
        assign_topics(aspects, {int(topic): aspect})
    rows = [
        Row(f"{number}={aspect}: {' '.join(words)}", {})
        for number, (aspect, words) in enumerate(list_topics(aspects))
    ]
    typer.echo(Table("Topics, their aspects and their nearest words", rows).markdown())
    if output:
        with new_folder(output, inputs=[labels]) as folder:
            nlp.to_disk(folder)
    elif labels or assign:
        typer.echo("The mapping is not saved without --output.")
