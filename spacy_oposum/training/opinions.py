"""Annotated opinions in either format, as Docs and as training examples."""

import glob
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..errors import OposumError
from ..pipeline.opinion_tuples import GROUP
from .kaf import read_kaf
from .semeval import read_semeval, split_on_spaces


def read_opinions(path: Path, vocab: Vocab) -> dict[str, Doc]:
    """Docs by name: SemEval from a `.json` file, KAF from anything else."""
    is_json = path.name.lower().endswith((".json", ".json.gz"))
    docs = (read_semeval if is_json else read_kaf)(path, vocab)
    if not docs:
        raise OposumError(f"{path} holds no annotated texts.")
    return docs


def matching_paths(pattern: str) -> list[Path]:
    """Workflows have no shell, so `*` is expanded here."""
    paths = [pattern] if Path(pattern).exists() else sorted(glob.glob(pattern))
    if not paths:
        raise OposumError(f"No file matches {pattern}. docs/opinion_spans.md says what to fetch.")
    return list(map(Path, paths))


def by_language(docs: Iterable[Doc]) -> dict[str, list[Doc]]:
    languages = defaultdict(list)
    for doc in docs:
        languages[doc.spans[GROUP].attrs.get("language") or "all"].append(doc)
    return dict(languages)


def to_examples(nlp: Language, docs: Iterable[Doc], *, tokenize: bool) -> list[Example]:
    """The predicted Docs are split on spaces, or with `tokenize` by the pipeline."""
    return [
        Example(nlp.make_doc(doc.text) if tokenize else split_on_spaces(doc.text, nlp.vocab), doc)
        for doc in docs
    ]


@registry.readers("spacy_oposum.OpinionCorpus.v1")
def make_opinion_corpus(
    path: str | None, tokenize: bool = False
) -> Callable[[Language], list[Example]]:
    """Reads SemEval JSON or KAF. Texts are split on spaces, or with `tokenize` by the pipeline."""

    def read(nlp: Language) -> list[Example]:
        if path is None:
            raise OposumError("Name the annotated files with --paths.train and --paths.dev.")
        docs = [d for p in matching_paths(path) for d in read_opinions(p, nlp.vocab).values()]
        return to_examples(nlp, docs, tokenize=tokenize)

    return read
