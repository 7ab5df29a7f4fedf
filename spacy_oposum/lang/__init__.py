"""Each language's word lists. To add a language, add a module named by its ISO 639-1 code."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from .lists import WordLists

LANGUAGES = tuple(module.name for module in iter_modules(__path__) if len(module.name) == 2)


@cache
def word_lists(language: str) -> WordLists:
    """Empty lists for a language that has no module."""
    return import_module(f".{language}", __name__).WORDS if language in LANGUAGES else WordLists()


@cache
def in_any_language(name: str) -> frozenset[str]:
    """One of the lists, of all languages together, for text whose language is not known."""
    return frozenset().union(*(getattr(word_lists(language), name) for language in LANGUAGES))
