"""Aspects and their seed words: checking them, and the presets and files that hold them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from .errors import OposumError
from .summary.records import GENERAL

Seeds = dict[str, dict[str, float]]  # each aspect's words or phrases, with their weights
SeedSource = str | Path | Mapping[str, Any]  # as a user gives them; `load_seeds` makes `Seeds`

FORMAT = 1
MAX_ASPECTS = 200
MAX_SEEDS = 10_000
_MAX_FILE_BYTES = 2_000_000
_PRESETS = Path(__file__).parent / "bundled" / "presets"
_EXAMPLE = 'such as {"sound": ["sound", "bass"], "battery": ["battery", "charge"]}'


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.yml"))


def load_seeds(source: SeedSource) -> Seeds:
    """Seeds from a preset's name, a YAML or JSON file, or a mapping. "general" comes last."""
    if not isinstance(source, str | Path):
        return _checked(source)
    if str(source).lower() in preset_names():
        return _read(_PRESETS / f"{str(source).lower()}.yml")
    if not Path(source).is_file():
        raise OposumError(
            f"{str(source)!r} is neither a preset nor a seed file. "
            f"The presets are {', '.join(preset_names())}."
        )
    return _read(Path(source))


def write_seeds(
    seeds: Mapping[str, Any], path: str | Path, comments: Mapping[str, Sequence[str]] | None = None
) -> None:
    """Write a file to edit, with each aspect's comments above it."""
    lines = [f"format: {FORMAT}", "aspects:"]
    for aspect, weights in _checked(seeds).items():
        for comment in (comments or {}).get(aspect, ()):
            lines.append("  # " + "".join(c if c.isprintable() else " " for c in comment))
        words = list(weights) if set(weights.values()) <= {1.0} else weights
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
                "weights work with the default one, spacy_oposum.FastMate.v2."
            )


class _Loader(yaml.BaseLoader):
    """Keeps `no`, `on` and `3.10` as words, and lets no repeated key replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise OposumError(f"{name!r} is given again on line {key.start_mark.line + 1}.")
            seen.add(name)
        return super().construct_mapping(node, deep)


def _read(path: Path) -> Seeds:
    if path.stat().st_size > _MAX_FILE_BYTES:
        raise OposumError(f"{path} is over {_MAX_FILE_BYTES:,} bytes, too large for a seed file.")
    try:
        content = yaml.load(path.read_text("utf-8-sig").expandtabs(2), _Loader)
        if isinstance(content, dict) and isinstance(content.get("aspects"), dict):
            content = _unwrapped(content)
        return _checked(content)
    except (yaml.YAMLError, UnicodeDecodeError, RecursionError) as error:
        raise OposumError(
            f"{path} is not valid YAML in UTF-8 (put quotes around a word "
            f"that starts with a symbol or holds a colon): {' '.join(str(error).split())}"
        ) from error
    except OposumError as error:
        raise OposumError(f"{path}: {error}") from error


def _unwrapped(content: dict[str, Any]) -> Any:
    version = content.get("format") or str(FORMAT)
    if version != str(FORMAT):
        raise OposumError(f"Its format is {version}, and this release reads {FORMAT}. Upgrade.")
    if outside := sorted(content.keys() - {"format", "aspects"}):
        raise OposumError(f"Indent {outside[0]!r} so that it stands under 'aspects'.")
    return content["aspects"]


def _checked(mapping: Any) -> Seeds:
    if not isinstance(mapping, Mapping):
        raise OposumError(f"Seeds are a mapping from aspect to words, {_EXAMPLE}.")
    if len(mapping) > MAX_ASPECTS:
        raise OposumError(f"The seeds name {len(mapping)} aspects; the limit is {MAX_ASPECTS}.")
    seeds: Seeds = {}
    total = 0
    for aspect, words in mapping.items():
        if not isinstance(aspect, str) or not aspect.strip():
            raise OposumError(f"The seeds have {aspect!r} as an aspect; give it a name as text.")
        name = GENERAL if aspect.lower() == GENERAL else aspect
        if name in seeds:
            raise OposumError(f"The seeds give the aspect {aspect!r} twice; join the two lists.")
        seeds[name] = _weights(aspect, words) if words or name != GENERAL else {}
        if (total := total + len(seeds[name])) > MAX_SEEDS:
            raise OposumError(f"There are more than {MAX_SEEDS:,} seeds, which is the limit.")
    general = seeds.pop(GENERAL, {})
    if not seeds:
        raise OposumError(f'The seeds need an aspect other than "general", {_EXAMPLE}.')
    return {**seeds, GENERAL: general} if general else seeds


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
