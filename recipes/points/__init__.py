"""The recipes of the point matchers."""
