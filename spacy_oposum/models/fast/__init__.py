"""The architectures of `fast`, the default pipeline, with their bundled English weights."""
