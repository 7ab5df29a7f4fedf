"""KAF and its successor NAF, the XML formats of MultiBooked and OpeNER."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..errors import OposumError
from ..pipeline.opinion_tuples import GROUP, ROLES, OpinionTuple, register_opinions, set_opinions

MAX_BYTES = 50 * 2**20
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_POLARITY = re.compile(r"(strong)?[ _-]?(negative|neutral|positive)")


def read_kaf(path: Path, vocab: Vocab) -> dict[str, Doc]:
    """Docs by file name, from one file or all those in a folder or tar archive.

    They have sentences, lemmas and tags, and `doc.spans["opinions"].attrs["language"]`.
    """
    register_opinions()
    docs = {}
    for name, data in _files(path):
        place = path if name == path.name else path / name
        if len(data) > MAX_BYTES:
            raise OposumError(f"{place} is over {MAX_BYTES // 2**20} MB: keep one review a file.")
        try:
            docs[name] = _read_document(ElementTree.fromstring(data), vocab)
        except DefusedXmlException as error:
            raise OposumError(f"{place} declares XML entities, which are refused.") from error
        except KeyError as error:
            raise OposumError(f"{place} refers to {error}, which it does not define.") from error
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise OposumError(f"{place} is not valid KAF: {error}.") from error
    return dict(sorted(docs.items()))


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.name.lower().endswith((".tar", ".tar.gz", ".tgz")):
        yield from _archived_files(path)
        return
    for source in path.rglob("*") if path.is_dir() else [path]:
        name = source.relative_to(path).as_posix() if path.is_dir() else path.name
        if not source.is_dir() and not _is_hidden(name):
            with source.open("rb") as file:
                yield name, file.read(MAX_BYTES + 1)


def _archived_files(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                if member.isfile() and not _is_hidden(member.name):
                    file = archive.extractfile(member)
                    assert file is not None
                    yield PurePosixPath(member.name).as_posix(), file.read(MAX_BYTES + 1)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise OposumError(f"{path} is not a whole tar archive.") from error


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") for part in PurePosixPath(name).parts)


def _read_document(root: Element, vocab: Vocab) -> Doc:
    if root.tag not in ("KAF", "NAF"):
        raise ValueError(f"its root is <{root.tag}>, not <KAF> or <NAF>")
    forms = root.findall("text/wf")
    words = [(form.text or "").strip() for form in forms]
    if not all(words):
        raise ValueError("a <wf> is empty")
    sentences = [form.get("sent") for form in forms]
    doc = Doc(
        vocab,
        words=words,
        spaces=[i < len(words) - 1 for i in range(len(words))],
        sent_starts=[i == 0 or sentences[i] != sentences[i - 1] for i in range(len(words))],
    )
    tokens = {form.get("wid", form.get("id")): [i] for i, form in enumerate(forms)}
    if len(tokens) < len(forms):
        raise ValueError("two <wf> have the same id")
    for term in root.findall("terms/term"):
        indexes = tokens[term.get("tid", term.get("id"))] = _tokens(term, tokens)
        for i in indexes:
            doc[i].lemma_ = term.get("lemma", "")
            # The corpora differ in which of the two attributes has the finer tag.
            doc[i].tag_ = max(term.get("pos", ""), term.get("morphofeat", ""), key=len)
    set_opinions(doc, [_read_opinion(o, doc, tokens) for o in root.findall("opinions/opinion")])
    doc.spans[GROUP].attrs["language"] = root.get(_LANGUAGE, "")
    return doc


def _read_opinion(opinion: Element, doc: Doc, tokens: dict[str | None, list[int]]) -> OpinionTuple:
    holder, target, expression = (
        _runs(doc, [i for e in opinion.findall(f"opinion_{role}") for i in _tokens(e, tokens)])
        for role in ROLES
    )
    element = opinion.find("opinion_expression")
    polarity = "" if element is None else element.get("polarity", "")
    match = _POLARITY.fullmatch(polarity.strip().lower())
    if not match:
        raise ValueError(f"the polarity {polarity!r} is not like Positive or StrongNegative")
    return OpinionTuple(holder, target, expression, match[2], strong=bool(match[1]))


def _tokens(element: Element, tokens: dict[str | None, list[int]]) -> list[int]:
    return [i for target in element.findall("span/target") for i in tokens[target.get("id")]]


def _runs(doc: Doc, indexes: list[int]) -> list[Span]:
    numbered = groupby(enumerate(sorted(set(indexes))), lambda pair: pair[1] - pair[0])
    runs = [[index for _, index in run] for _, run in numbered]
    return [doc[run[0] : run[-1] + 1] for run in runs]
