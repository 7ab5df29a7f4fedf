"""Reads the YAML files that users edit: seed files and codebooks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from .errors import OposumError

MAX_BYTES = 2_000_000  # of the file, and of what its aliases stand for
_MAX_DEPTH = 20
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Located(dict):
    """A mapping that knows the line of each of its keys."""

    lines: dict[str, int]


def read_yaml(path: Path, convert: Callable[[Any], Any] = lambda content: content) -> Any:
    """`Located` mappings, lists and strings: `no`, `on` and `3.10` stay words.

    An `OposumError` from `convert` is given the file's name, too.
    """
    if path.stat().st_size > MAX_BYTES:
        raise OposumError(f"{path} is over {MAX_BYTES:,} bytes, which is the limit.")
    try:
        text = path.read_text("utf-8-sig").expandtabs(2)
        _check_size(text)
        root = yaml.compose(text, _Loader)
        return convert(None if root is None else _value(root))
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise OposumError(
            f"{path} is not valid YAML in UTF-8 (put quotes around text that starts with a "
            f"symbol or holds a colon): {' '.join(str(error).split())}"
        ) from error
    except OposumError as error:
        raise OposumError(f"{path}: {error}") from error


def _check_size(text: str) -> None:
    """Measures the document with its aliases written out, before anything is built."""
    size, anchored, opened = 0, {}, []
    event: Any
    for event in yaml.parse(text, _Loader):
        line = event.start_mark.line + 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            anchored[anchor] = size - start
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = len(event.value) + 1
            size += anchored[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise OposumError(f"Put quotes around *{event.anchor} on line {line}.")
            size += anchored[event.anchor]
        if size > MAX_BYTES:
            raise OposumError(
                f"By line {line} its aliases stand for over {MAX_BYTES:,} characters, the limit."
            )
        if len(opened) > _MAX_DEPTH:
            raise OposumError(f"Line {line} is nested over {_MAX_DEPTH} deep, the limit.")


def _value(node: yaml.Node, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise OposumError(f"Its aliases are nested over {_MAX_DEPTH} deep, the limit.")
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, depth + 1) for item in node.value]
    mapping = Located()
    mapping.lines = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise OposumError(f"The key on line {line} must be text; put quotes around it.")
        if key.value in mapping:
            raise OposumError(f"{key.value!r} is given again on line {line}.")
        mapping[key.value], mapping.lines[key.value] = _value(value, depth + 1), line
    return mapping
