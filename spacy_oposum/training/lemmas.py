"""The paper's input for aspects: lower-cased lemmas, without stop words."""

from collections.abc import Iterable
from functools import cache, lru_cache

import srsly
from spacy.tokens import Token
from spacy.util import get_lang_class, registry

from ..errors import OposumError
from ..extras import install_command


@cache
def lemma_table(lang: str) -> dict[str, str]:
    """Form to lemma, from spacy-lookups-data; empty for a language that it has no table for."""
    if "en" not in registry.lookups:
        raise OposumError(f"Lemmas need spacy-lookups-data: {install_command('train')}")
    files = registry.lookups.get(lang) if lang in registry.lookups else {}
    if "lemma_lookup" not in files:
        return {}
    table: dict = srsly.read_gzip_json(f"{files['lemma_lookup']}.gz")  # type: ignore[assignment]
    # Some languages list several lemmas a form.
    return {form: lemma if isinstance(lemma, str) else lemma[0] for form, lemma in table.items()}


@lru_cache(maxsize=2**17)
def content_lemma(word: str, lang: str) -> str | None:
    """The lemma of a lower-cased word; None for a stop word, a number or punctuation."""
    lemma = lemma_table(lang).get(word, word).lower()
    stop_words = _stop_words(lang)
    if word in stop_words or lemma in stop_words or sum(map(str.isalpha, lemma)) < 2:
        return None
    return lemma


def content_lemmas(tokens: Iterable[Token]) -> list[str]:
    return [lemma for token in tokens if (lemma := content_lemma(token.norm_, token.lang_))]


@cache
def _stop_words(lang: str) -> set[str]:
    return get_lang_class(lang).Defaults.stop_words
