"""From a config's name to a trained pipeline."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

import spacy
from spacy.language import Language
from spacy.util import fix_random_seed, load_config

from . import curricula
from .curricula import Rated
from .fine_tuning import fine_tune
from .lessons import teach_meanings, teach_polarity

ConfigName = Literal["transformer", "multilingual"]


def assemble(
    name: ConfigName,
    *,
    reviews: Iterable[Rated],
    data: Path | None,
    encoder: str | None,
    steps: int | None,
    cache: Path,
    log: Callable[[str], None],
) -> Language:
    config = load_config(Path(__file__).with_name(f"{name}.cfg"))
    fix_random_seed(config["system"]["seed"])
    model = config["components"]["transformer"]["model"]
    model["name"] = encoder = encoder or model["name"]
    steps = steps or config["training"]["max_steps"]
    tokenizer = spacy.blank("en")
    if name == "multilingual":
        curriculum = curricula.multilingual(tokenizer, data, steps)
    else:
        curriculum = curricula.english(tokenizer, reviews, data, steps)
    config["training"]["max_steps"] = curriculum.steps
    schedule = config["training"]["optimizer"]["learn_rate"]
    schedule.update(warmup_steps=curriculum.steps // 25 + 1, total_steps=curriculum.steps)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    teach_polarity(curriculum.reviews.lessons, data, cache)
    teach_meanings([doc for source in curriculum.sources for doc in source.lessons], encoder, cache)
    fine_tune(nlp, curriculum.sources, curriculum.steps)
    return nlp
