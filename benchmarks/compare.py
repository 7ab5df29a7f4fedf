"""Speed, memory and accuracy of our pipelines beside today's tools. See docs/results.md."""

import multiprocessing
import resource
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Annotated, Any

import spacy
import systems
import torch
import typer

from spacy_oposum import metrics
from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.evaluation.corpora.rated import read_rated
from spacy_oposum.evaluation.experiment import gold
from spacy_oposum.evaluation.tables import Row, Table
from spacy_oposum.seeds import Seeds
from spacy_oposum.training.clarity import clarity_seeds
from spacy_oposum.training.files import DEFAULT_DATA

REVIEWS = {"hotels": 1500, "bluetooth": 4000}
WARM_UP = 100
THREADS = 2
LONG_RUN = 15  # seconds, after which a run is steady enough not to be repeated
FLOOR = "spaCy tokenizer"
FIRST_RESULT = """
import spacy, time
start = time.perf_counter()
nlp = spacy.blank("en")
for name in "edu_segmenter mate_aspects milnet_polarity opinion_summarizer".split():
    nlp.add_pipe(name)
nlp("The sound is great.").spans["edus"][0]._.aspect
print(time.perf_counter() - start)
"""
Maker = Callable[[Seeds], systems.Tokenizer]


def seconds(make: Maker, seeds: Seeds, texts: list[str]) -> float:
    system = make(seeds)
    system.read(texts[:WARM_UP])
    start = perf_counter()
    system.read(texts[WARM_UP:])
    return perf_counter() - start


def accuracy(system: systems.Tokenizer, data: Path) -> dict[str, float]:
    nlp = spacy.blank("en")
    tests = {domain: read_oposum(nlp, data, domain, "test") for domain in DOMAINS}
    if not (answers := system.answer(tests["bluetooth"])):
        return {}
    found = [name.lower().replace("_", " ") for name in answers[0]]
    right = [
        [name.lower().replace("_", " ") for name in names]
        for names in gold(tests["bluetooth"], "aspects")
    ]
    rated = [doc for docs in tests.values() for doc in docs if "rating" in doc.cats]
    return {
        "aspect F1": 100 * metrics.aspect_micro_f1(found, right),
        "r, polarity": metrics.pearson(system.answer(rated)[1], gold(rated, "polarity")),
    }


def measure(make: Maker, seeds: Seeds, data: Path, repeats: int) -> dict[str, Any]:
    """Runs in a process of its own, so that the peak memory is this system's."""
    torch.set_num_threads(THREADS)
    scores: dict[str, Any] = {}
    for corpus, count in REVIEWS.items():
        texts = [review.text for review in islice(read_rated(data, corpus), WARM_UP + count)]
        runs = [seconds(make, seeds, texts)]
        while len(runs) < repeats and runs[0] < LONG_RUN:
            runs.append(seconds(make, seeds, texts))
        scores[f"{corpus}/s"] = count / median(runs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    scores["peak MB"] = peak // (2**20 if sys.platform == "darwin" else 2**10)
    return scores | accuracy(make(seeds), data)


def plot(rows: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 2.8), layout="constrained")
    titles = {
        "bluetooth/s": "Reviews a second (log scale)",
        "peak MB": "Peak memory, MB",
        "aspect F1": "Aspect F1",
        "r, polarity": "Polarity, r",
    }
    names = [row.system for row in rows]
    colours = ["#1f6fb2" if name.startswith("ours") else "#9aa3ab" for name in names]
    panels = figure.subplots(1, len(titles), sharey=True)
    for axes, (column, title) in zip(panels, titles.items(), strict=True):
        values = [row.scores.get(column) or 0 for row in rows]
        bars = axes.barh(names, values, color=colours, log="log" in title)
        labels = [f"{v:,.{2 * (v < 1)}f}" if v else "" for v in values]
        axes.bar_label(bars, labels, padding=2, fontsize=8)
        axes.set_title(title, fontsize=9, loc="left")
        axes.margins(x=0.3)
        axes.xaxis.set_visible(False)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.savefig(path, dpi=110)


def main(
    data: Path = DEFAULT_DATA,
    paper: Annotated[str | None, typer.Option(help="A `paper` pipeline for bluetooth.")] = None,
    transformer: Annotated[str | None, typer.Option(help="A `transformer` pipeline.")] = None,
    rivals: Annotated[bool, typer.Option(help="They take most of the time.")] = True,
    repeats: int = 5,
    picture: Path = Path("docs/speed.png"),
) -> None:
    """Time every system on real reviews, and print one table."""
    ours = partial(systems.Pipeline, data=data, trained_aspects=False)
    makers: dict[str, Maker] = {FLOOR: systems.Tokenizer, "ours: fast": partial(ours, path=None)}
    if paper:
        makers["ours: paper"] = partial(ours, path=paper, trained_aspects=True)
    if transformer:
        makers["ours: transformer"] = partial(ours, path=transformer)
    if rivals:
        makers["keywords and VADER"] = systems.KeywordsAndVader
        makers["MiniLM and DistilBERT"] = systems.MiniLmAndDistilBert
        makers["sumy LexRank"] = systems.LexRank
    seeds = clarity_seeds(read_oposum(spacy.blank("en"), data, "bluetooth", "dev"))
    results = {}
    for name, make in makers.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            results[name] = pool.submit(measure, make, seeds, data, repeats).result()
        typer.echo(f"{name}: {results[name]}", err=True)
    rows = []
    for name, scores in results.items():
        ratios = {f"{c}, × floor": results[FLOOR][f"{c}/s"] / scores[f"{c}/s"] for c in REVIEWS}
        rows.append(Row(name, ratios | scores))
    starts = [
        float(subprocess.check_output([sys.executable, "-c", FIRST_RESULT])) for _ in range(3)
    ]
    note = f"A new process gives its first result {median(starts):.2f} s after `import spacy`."
    typer.echo(Table("Speed, memory and accuracy", rows, note).markdown())
    plot(rows, picture)


if __name__ == "__main__":
    typer.run(main)
