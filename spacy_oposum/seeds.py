"""Aspects and their seed words: checking them, and the presets and files that hold them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from .errors import OposumError
from .summary.records import GENERAL
from .yaml_files import read_yaml

Seeds = dict[str, dict[str, float]]  # each aspect's words or phrases, with their weights
SeedSource = str | Path | Mapping[str, Any] | Sequence[str]  # as a user gives them

FORMAT = 1
MAX_ASPECTS = 200
MAX_SEEDS = 10_000
MAX_SEED_CHARS = 1000  # of one seed, or of an aspect's name
MAX_TOTAL_CHARS = 200_000
# Besides `aspects`, in a seed file, a codebook, or the file that `sample` leaves.
_FILE_KEYS = ("format", "about", "points", "sheet_format")
_PRESETS = Path(__file__).parent / "bundled" / "presets"
_EXAMPLE = 'such as {"sound": ["sound", "bass"], "battery": ["battery", "charge"]}'


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.yml"))


def load_seeds(source: SeedSource) -> Seeds:
    """Seeds from a preset's name, a seed file, a codebook, a mapping or a list of aspects.

    "general" comes last.
    """
    if not isinstance(source, str | Path):
        return _checked(_unwrapped(source))
    if str(source).lower() in preset_names():
        source = _PRESETS / f"{str(source).lower()}.yml"
    if not Path(source).is_file():
        raise OposumError(
            f"{str(source)!r} is neither a preset nor a seed file. "
            f"The presets are {', '.join(preset_names())}."
        )
    return read_yaml(Path(source), lambda content: _checked(_unwrapped(content)))


def as_written(seeds: Seeds) -> dict[str, Any]:
    """An aspect whose weights are all 1 has a plain list of words."""
    return {
        aspect: list(weights) if set(weights.values()) <= {1.0} else dict(weights)
        for aspect, weights in seeds.items()
    }


def write_seeds(
    seeds: Mapping[str, Any], path: str | Path, comments: Mapping[str, Sequence[str]] | None = None
) -> None:
    """Write a file to edit, with each aspect's comments above it."""
    lines = [f"format: {FORMAT}", "aspects:"]
    for aspect, words in as_written(_checked(seeds)).items():
        for comment in (comments or {}).get(aspect, ()):
            lines.append("  # " + "".join(c if c.isprintable() else " " for c in comment))
        entry = yaml.safe_dump(
            {aspect: words}, default_flow_style=None, sort_keys=False, allow_unicode=True, width=96
        )
        lines += [f"  {line}" for line in entry.rstrip("\n").split("\n")]
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")


def require_positive(seeds: Seeds) -> None:
    """For the architectures that have no place for a seed that must not count."""
    for aspect, weights in seeds.items():
        for word in (word for word, weight in weights.items() if weight < 0):
            raise OposumError(
                f"This model needs a weight above 0 for the seed {word!r} of {aspect!r}. Negative "
                "weights work with fast, transformer and multilingual."
            )


def _unwrapped(content: Any) -> Any:
    """What stands under `aspects`, if that is how the seeds are given."""
    if not isinstance(content, Mapping):
        return content
    top = {str(key).lower(): value for key, value in content.items()}
    # An aspect may itself be called "format", "aspects" or "points", and then holds words.
    if not (
        isinstance(top.get("format"), str | int)
        or _holds(top.get("aspects"), list | tuple | Mapping)
        or _holds(top.get("points"), Mapping)
    ):
        return content
    if (version := str(top.get("format") or FORMAT)) != str(FORMAT):
        raise OposumError(f"Its format is {version[:20]}; this release reads {FORMAT}. Upgrade.")
    for key, value in top.items():
        if key != "aspects" and (key not in _FILE_KEYS or isinstance(value, list)):
            raise OposumError(f"Indent {key[:60]!r} so that it stands under 'aspects'.")
    if not top.get("aspects"):
        raise OposumError(f"It has no seeds under 'aspects', {_EXAMPLE}.")
    return top["aspects"]


def _holds(mapping: Any, kind: Any) -> bool:
    return isinstance(mapping, Mapping) and any(isinstance(v, kind) for v in mapping.values())


def _checked(mapping: Any) -> Seeds:
    if isinstance(mapping, list | tuple) and all(isinstance(name, str) for name in mapping):
        mapping = {
            name: [] if name.lower() == GENERAL else [name.replace("_", " ")] for name in mapping
        }
    if not isinstance(mapping, Mapping):
        raise OposumError(
            f"Seeds are a list of aspects, or a mapping from aspect to words, {_EXAMPLE}."
        )
    if len(mapping) > MAX_ASPECTS:
        raise OposumError(f"The seeds name {len(mapping)} aspects; the limit is {MAX_ASPECTS}.")
    seeds: Seeds = {}
    total = 0
    for aspect, words in mapping.items():
        if not isinstance(aspect, str) or not aspect.strip():
            raise OposumError(f"The seeds have {aspect!r} as an aspect; give it a name as text.")
        _require_short(aspect)
        name = GENERAL if aspect.lower() == GENERAL else aspect
        if name in seeds:
            raise OposumError(f"The seeds give the aspect {aspect!r} twice; join the two lists.")
        seeds[name] = _weights(aspect, words) if words or name != GENERAL else {}
        if (total := total + len(seeds[name])) > MAX_SEEDS:
            raise OposumError(f"There are more than {MAX_SEEDS:,} seeds, which is the limit.")
    if sum(len(word) for words in seeds.values() for word in words) > MAX_TOTAL_CHARS:
        raise OposumError(f"The seeds hold over {MAX_TOTAL_CHARS:,} characters, the limit.")
    general = seeds.pop(GENERAL, {})
    if not seeds:
        raise OposumError(f'The seeds need an aspect other than "general", {_EXAMPLE}.')
    return {**seeds, GENERAL: general} if general else seeds


def _require_short(text: str) -> None:
    if len(text) > MAX_SEED_CHARS:
        raise OposumError(
            f"{text[:30]!r}… has {len(text):,} characters. The limit for a seed or an aspect's "
            f"name is {MAX_SEED_CHARS:,}."
        )


def _weights(aspect: str, words: Any) -> dict[str, float]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable) or not words:
        raise OposumError(
            f"The aspect {aspect!r} needs a list of seed words, such as [sound, bass], "
            "or a mapping from word to weight."
        )
    weights = {}
    for word in words:
        if not isinstance(word, str) or not word.strip():
            raise OposumError(
                f"Each seed of {aspect!r} must be a word or phrase, but one is "
                f"{'blank' if isinstance(word, str) else 'of type ' + type(word).__name__}."
            )
        _require_short(word)
        try:
            weights[word] = float(words[word]) if isinstance(words, Mapping) else 1.0
        except (TypeError, ValueError):
            weights[word] = math.nan
        if not 0 < abs(weights[word]) < math.inf:
            raise OposumError(
                f"Give the seed {word!r} of {aspect!r} a weight above 0, like 0.5, "
                "or -1 to keep it from counting."
            )
    if max(weights.values(), default=1) < 0:
        raise OposumError(f"The aspect {aspect!r} needs a seed with a weight above 0.")
    return weights
