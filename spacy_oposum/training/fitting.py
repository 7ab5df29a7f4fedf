"""`spacy train`, with scores before and after, and nothing kept that made them worse."""

import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import DIR_MODEL_BEST, DIR_MODEL_LAST, train
from spacy.util import dot_to_object, resolve_dot_names
from thinc.api import Config

from ..models.network import get_network, set_network
from ..pipeline.points import OpinionPoints
from .card import describe
from .gold import SPANS_KEY, TEACHER_POINTS, is_labelled
from .points import agreement, learn_points
from .readers import read_docs
from .teaching import record_taught

CHECKPOINTS = (DIR_MODEL_BEST, DIR_MODEL_LAST)
META_KEY = "training"
_POINTS_SCORE = "teacher_points_f"

Scores = dict[str, float]


class Progress(NamedTuple):
    """A component's scores on the held-out reviews. The first decides what is kept."""

    before: Scores
    after: Scores
    kept: bool  # whether the trained weights are


def fit(config: Config, folder: Path, gpu: int) -> dict[str, Progress]:
    """Writes the `CHECKPOINTS` into the folder, and says how each component did."""
    nlp = init_nlp(config, use_gpu=gpu)
    filled = nlp.config.interpolate()
    settings = filled["training"]
    names = [settings["train_corpus"], settings["dev_corpus"]]
    [dev_corpus] = resolve_dot_names(filled, names[1:])
    frozen = settings["frozen_components"]
    trained: dict[str, Any] = {name: pipe for name, pipe in nlp.pipeline if name not in frozen}

    def score() -> dict[str, Scores]:
        scores: Any = nlp.evaluate(dev_corpus(nlp), per_component=True)
        scores.pop("edu_segmenter", None)  # the bundled one made the held-out clauses
        return {n: _shown(scores.get(n, {}), settings["score_weights"]) for n in nlp.pipe_names}

    before = score()
    starts = {name: pipe.to_bytes(exclude=["vocab"]) for name, pipe in _restorable(trained).items()}
    train(nlp, folder, use_gpu=gpu, stdout=_log(), stderr=sys.stderr)
    best = folder / DIR_MODEL_BEST
    nlp.from_disk(best)
    progress = {}
    for name, after in score().items():
        worse = name in starts and list(after.values())[:1] < list(before[name].values())[:1]
        if worse:
            trained[name].from_bytes(starts[name], exclude=["vocab"])
        if after or name == "mate_aspects":
            progress[name] = Progress(before[name], after, kept=not worse)

    learned, held_out = (_whole_corpus(filled, name, nlp) for name in names)
    for name, pipe in trained.items():
        if isinstance(pipe, OpinionPoints):
            progress |= _fit_points(name, pipe, learned, held_out, settings["seed"] or 0)
    if labelled := list(filter(is_labelled, [*learned, *held_out])):
        record_taught(nlp, labelled)
    nlp.meta[META_KEY] = {name: each._asdict() for name, each in progress.items()}
    describe(nlp, {k: v for scores in kept_scores(progress).values() for k, v in scores.items()})
    shutil.rmtree(best)
    nlp.to_disk(best)
    return progress


def read_progress(meta: Mapping[str, Any]) -> dict[str, Progress]:
    return {name: Progress(**each) for name, each in meta.get(META_KEY, {}).items()}


def kept_scores(progress: Mapping[str, Progress]) -> dict[str, Scores]:
    return {name: each.after if each.kept else each.before for name, each in progress.items()}


def _whole_corpus(config: Config, name: str, nlp: Language) -> list[Doc]:
    """Each Doc once, whichever of them the reader repeats or leaves out."""
    reader = dot_to_object(config, name)
    reader = reader.get("reviews", reader)  # the user's own, where public corpora are added
    ours = reader["@readers"] == "spacy_oposum.Corpus.v1"
    return list(read_docs(reader["path"], nlp.vocab)) if ours else []


def _fit_points(
    name: str, pipe: OpinionPoints, learned: Iterable[Doc], held_out: Iterable[Doc], seed: int
) -> dict[str, Progress]:
    """Apart from `spacy train`, because each of its steps needs the whole codebook."""
    if not pipe.labels:
        pipe.set_codebook(None)  # against an empty one, every point that is found would be new
        return {}
    train, dev = (
        [doc for doc in docs if TEACHER_POINTS in doc.spans[SPANS_KEY].attrs]
        for docs in (learned, held_out)
    )
    if not train or not dev:
        return {}
    start, before = get_network(pipe.model), agreement(pipe, dev)
    learn_points(pipe, train, seed)
    if (after := agreement(pipe, dev)) <= before:
        set_network(pipe.model, start)
    return {name: Progress({_POINTS_SCORE: before}, {_POINTS_SCORE: after}, after > before)}


def _log() -> Any:
    """Standard output, less spaCy's line on where it saved, which is a temporary folder."""
    return SimpleNamespace(
        write=lambda text: DIR_MODEL_LAST in text or sys.stdout.write(text),
        flush=sys.stdout.flush,
    )


def _shown(scores: Mapping[str, Any], weights: Mapping[str, float | None]) -> Scores:
    """Those that the config asks for and that could be measured, the weightiest first."""
    known = [n for n, weight in weights.items() if weight is not None and n in scores]
    known.sort(key=lambda name: -(weights[name] or 0))
    return {name: float(scores[name]) for name in known if isinstance(scores[name], int | float)}


def _restorable(pipes: Mapping[str, Any]) -> Mapping[str, Any]:
    """Those that start from working weights, unless an encoder that they share is trained too."""
    if any(getattr(pipe, "listening_components", None) for pipe in pipes.values()):
        return {}
    models = {name: getattr(pipe, "model", None) for name, pipe in pipes.items()}
    return {name: pipes[name] for name, m in models.items() if m and m.attrs.get("languages")}
