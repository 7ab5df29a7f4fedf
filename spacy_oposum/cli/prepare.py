"""`spacy-oposum prepare`: from reviews and labels to a corpus to train on."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..devices import use_device
from ..errors import OposumError
from ..reviews.records import ReadOptions
from ..training.project import CORPUS, CORPUS_FILES, read_config
from ..writing import new_files
from . import app
from .console import tell
from .flags import DeviceFlag, Lang
from .reading import with_reading_flags

if TYPE_CHECKING:
    from spacy.language import Language

    from ..seeds import Seeds
    from ..training.label_files import LabelFile

_TRAIN, _DEV, _CODEBOOK = _FILES = [CORPUS_FILES[name] for name in ("train", "dev", "codebook")]
# With this many labelled reviews, a teacher's answers draw a correction away from the labels.
_ENOUGH_LABELLED = 40


@app.command()
@with_reading_flags
def prepare(
    options: ReadOptions,
    exports: Annotated[
        list[Path] | None,
        typer.Argument(metavar="REVIEWS", help="As for summarize. Optional with --labels."),
    ] = None,
    output: Annotated[Path, typer.Option(help="For train.spacy and dev.spacy.")] = CORPUS,
    lang: Lang = "en",
    other: Annotated[
        list[Path] | None,
        typer.Option(help="Reviews of another kind of product, for MATE+MT. May be repeated."),
    ] = None,
    labels: Annotated[str, typer.Option(help="A corrected sheet, or labelled clauses.")] = "",
    aspects: Annotated[
        str, typer.Option(help="A preset or seed file. By default, the codebook's or the labels'.")
    ] = "",
    codebook: Annotated[str, typer.Option(help="The points that the pipeline is to count.")] = "",
    teacher: Annotated[
        str, typer.Option(help="A pipeline whose answers to learn from; auto; or none.")
    ] = "none",
    config: Annotated[
        Path, typer.Option(help="The teacher is asked only what this config can learn.")
    ] = Path("fast"),
    device: DeviceFlag = "auto",
) -> None:
    """Segment reviews (or read OPOSUM's .trn files), and split them for training."""
    from ..codebook import Codebook, load_codebook
    from ..seeds import load_seeds
    from ..training import preparation
    from ..training.distillation import add_answers, worth_asking
    from ..training.gold import is_labelled
    from ..training.label_files import LabelFile
    from ..training.readers import is_prepared, write_docs

    exports, other = exports or [], other or []
    if not exports and not labels:
        raise OposumError("Name the reviews to train on, a file of --labels, or both.")
    design = read_config(config).to_str(interpolate=False)
    trains_encoder = "AdaptedTransformer" in design  # whose every head needs a teacher
    use_device(device)
    inputs: list[str | Path] = [*exports, *other, labels, aspects, codebook]
    with new_files(output, _FILES, inputs=inputs, recognise=is_prepared) as staged:
        nlp = preparation.blank_pipeline(lang)
        nlp.add_pipe("edu_segmenter")
        file = LabelFile(Path(labels), options.encoding) if labels else None
        book = load_codebook(codebook) if codebook else Codebook()
        seeds = load_seeds(aspects) if aspects else book.aspects
        seeds = seeds or _default_seeds(file, exports if lang == "en" else [], options)
        book = book.with_aspects(seeds)
        labelled, _, notes = file.read(nlp, list(seeds)) if file else ([], [], [])
        for note in notes:
            tell(note)
        with ExitStack() as stack:
            own = stack.enter_context(
                preparation.open_training_reviews(nlp, exports, tell, options)
            )
            domains = [
                stack.enter_context(preparation.open_training_reviews(nlp, [path], tell))
                for path in other
            ]
            train, dev = preparation.split_docs(list(own), labelled)
            others = preparation.as_other_domains(domains, train, dev)
        if not any("rating" in doc.cats for doc in train):
            tell("The reviews have no ratings, so polarity cannot be trained on them.")
        for_aspects = trains_encoder or len(labelled) < _ENOUGH_LABELLED
        for_points = bool(book.shown) and "FastMatcher" in design
        if (for_aspects or for_points) and "CorrectionObjective" in design:
            asked = worth_asking(train + dev)
            if asked and (pipeline := _load_teacher(teacher, lang, trains_encoder, seeds)):
                tell(f"The teacher is reading {len(asked):,} reviews.")
                points = book if for_points else None
                add_answers(pipeline, asked, opinions=for_aspects, codebook=points)
        write_docs(train + others, staged.path(_TRAIN))
        write_docs(dev, staged.path(_DEV))
        staged.path(_CODEBOOK).write_text(book.to_yaml(), encoding="utf-8")
    tell(
        f"Wrote {output}: {len(train):,} reviews to train on "
        f"({sum(map(is_labelled, train)):,} labelled), {len(others):,} of other domains, "
        f"and {len(dev):,} held out ({sum(map(is_labelled, dev)):,} labelled)."
    )


def _default_seeds(file: "LabelFile | None", exports: list[Path], options: ReadOptions) -> "Seeds":
    from ..analysis.aspects import choose_aspects
    from ..reviews.collection import open_reviews
    from ..seeds import load_seeds

    if file:
        seeds, origin = file.seeds()
    elif any(".trn" not in path.suffixes and path.is_file() for path in exports):
        with open_reviews(exports, options, languages=("en",)) as reviews:
            reviews.require_some()
            choice = choose_aspects(reviews)
        seeds, origin = choice.seeds, choice.reason
    else:
        seeds, origin = load_seeds("products"), "Aspects come from the preset products."
    tell(origin)
    return seeds


def _load_teacher(name: str, lang: str, needed: bool, seeds: "Seeds") -> "Language | None":
    """Where "auto" cannot be loaded, the workflow goes on with `fast` or with no teacher."""
    from ..pipeline.loading import load_pipeline

    if name.lower() == "none":
        return None
    auto = "transformer" if lang == "en" else "multilingual"
    try:
        teacher = load_pipeline(auto if name.lower() == "auto" else name)
    except OposumError as error:
        if name.lower() != "auto" or lang != "en":
            raise
        tell(
            "Going on without transformer as the teacher. With the transformer extra, that more "
            "accurate pipeline would read these reviews, and yours would learn its aspects, signs "
            f"and points, with no labels needed. {error}"
        )
        return _load_teacher("fast", lang, needed, seeds) if needed else None
    teacher.get_pipe("mate_aspects").set_seeds(seeds)  # type: ignore[attr-defined]
    return teacher
