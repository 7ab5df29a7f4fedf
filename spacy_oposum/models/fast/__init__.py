"""The architectures of `fast`, the default pipeline, with their bundled English weights."""

from .bundled import embed_texts  # noqa: F401
