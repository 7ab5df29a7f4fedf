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
from .evaluate import DeviceFlag
from .reading import tell, with_reading_flags

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ..codebook import Codebook
    from ..seeds import Seeds
    from ..training.label_files import LabelFile

Lang = Annotated[str, typer.Option(help="The language of the reviews, as spaCy's code.")]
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
        Path | None, typer.Option(help="Ask no teacher if this config cannot learn from one.")
    ] = None,
    device: DeviceFlag = "auto",
) -> None:
    """Segment reviews (or read OPOSUM's .trn files), and split them for training."""
    from ..codebook import Codebook, load_codebook
    from ..seeds import load_seeds
    from ..training import preparation
    from ..training.gold import is_labelled
    from ..training.label_files import LabelFile
    from ..training.readers import is_prepared, write_docs

    exports, other = exports or [], other or []
    if not exports and not labels:
        raise OposumError("Name the reviews to train on, a file of --labels, or both.")
    design = read_config(config).to_str(interpolate=False) if config else "CorrectionObjective"
    trains_encoder = "AdaptedTransformer" in design  # whose every head needs a teacher
    use_device(device)
    inputs = [*exports, *other, labels, aspects, codebook]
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
        wanted = trains_encoder or len(labelled) < _ENOUGH_LABELLED
        if wanted and teacher.lower() != "none" and "CorrectionObjective" in design:
            _ask_teacher(_teachers(teacher, lang, trains_encoder), book, train + dev)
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


def _teachers(asked: str, lang: str, trains_encoder: bool) -> list[str | None]:
    """In the order of trying. None stands for going on without one."""
    if asked.lower() != "auto":
        return [asked]
    if lang != "en":
        return ["multilingual"]
    return ["transformer", "fast" if trains_encoder else None]


def _ask_teacher(names: list[str | None], codebook: "Codebook", docs: list["Doc"]) -> None:
    from ..pipeline.loading import load_pipeline
    from ..training.distillation import add_answers, worth_asking

    name, *others = names
    if name is None or not (asked := worth_asking(docs)):
        return
    try:
        teacher = load_pipeline(name)
    except OposumError as error:
        if not others:
            raise
        tell(
            f"Going on without {name} as the teacher. With the transformer extra, that more "
            "accurate pipeline would read these reviews, and yours would learn its answers, "
            f"with no labels needed. {error}"
        )
        _ask_teacher(others, codebook, docs)
        return
    teacher.get_pipe("mate_aspects").set_seeds(codebook.aspects)  # type: ignore[attr-defined]
    tell(f"{name} is reading {len(asked):,} reviews, for its answers to be learned.")
    add_answers(teacher, asked)
