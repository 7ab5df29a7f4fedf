"""Reviews that stand twice under one product, or under several, as variants of a product do."""

import re
from functools import lru_cache
from hashlib import blake2b

import numpy

# Two people may write the same sentence, but not the same paragraph.
SENTENCE_WORDS, _PARAGRAPH_WORDS = 8, 20
_VARIANTS_SHARE = 3  # this many longer reviews show that two products share their reviews
_TYPEWRITER = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-"}
_MIXED_CASE_ID = re.compile(r"(?=.*\d[a-zA-Z])(?=.*[a-z])(?=.*[A-Z])[\w-]{6,}")
_ODD = numpy.uint64(0x9E3779B97F4A7C15)  # mixes two hashes into one
DUPLICATE = -1


def product_key(product: str) -> str:
    """Letter case tells ids such as "a0B5gXyZ" apart, but not names."""
    return product if _MIXED_CASE_ID.fullmatch(product) else product.casefold()


def fingerprint(
    texts: tuple[str, str], product: str, identity: str, *, who: str, key: str, when: str
) -> bytes:
    """Five hashes, of which a zero matches nothing. `find_copies` names them.

    texts: Cleaned. Without the title, which may be changed on reposting, and with it.
    identity: Equal for records whose ids say that they are one review.
    who, key, when: The reviewer, a lasting id and the date, which tell people's equal words apart.
    """
    said = texts[texts[0].count(" ") + 1 < SENTENCE_WORDS].lower().replace("\n", " ")
    for typeset, typed in _TYPEWRITER.items():
        said = said.replace(typeset, typed)
    words, said = said.count(" ") + 1, said.rstrip(".!? ")
    if words >= _PARAGRAPH_WORDS:
        keys = said, said, ""
    elif words >= SENTENCE_WORDS:
        keys = f"{said}\0{who or key or when}", f"{said}\0{who or when}", ""
    else:
        keys = "", "", f"{said}\0{who}\0{when}"
    return b"".join(map(_hash, (product_key(product), identity, *keys)))


@lru_cache(maxsize=8)  # the product, and a paragraph's second key
def _hash(key: str) -> bytes:
    return blake2b(key.encode(errors="replace"), digest_size=8).digest() if key else bytes(8)


def find_copies(fingerprints: bytearray) -> numpy.ndarray:
    """For each review `DUPLICATE`, or the place of its first showing under any product."""
    hashes = numpy.frombuffer(fingerprints, dtype=numpy.uint64).reshape(-1, 5)
    product, identity, wording, shared, brief = hashes.T
    places = numpy.arange(len(hashes))
    distinct = numpy.ones(len(hashes), dtype=bool)
    for key in (wording, identity):
        distinct &= (key == 0) | (_first_equal(product, key) == places)
    product, shared, brief = product[distinct], shared[distinct], brief[distinct]
    # "Great!" under two products is one review only if they share longer ones too.
    key = shared + (brief != 0) * (brief * _ODD + _families(product, shared))
    found = numpy.full(len(hashes), DUPLICATE)
    found[distinct] = places[distinct][_first_equal(key, _occurrence(product, key))]
    return found


def _families(product: numpy.ndarray, shared: numpy.ndarray) -> numpy.ndarray:
    """For each review, a number that is equal for the products which show the same reviews."""
    names, own = numpy.unique(product, return_inverse=True)
    other = own[_first_equal(shared, shared)]
    links = numpy.stack([own, other])[:, (shared != 0) & (own != other)]
    if not links.size:
        return product
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    counts = coo_array((numpy.ones(links.shape[1]), tuple(links)), shape=(len(names), len(names)))
    _, family = connected_components((counts + counts.T) >= _VARIANTS_SHARE, directed=False)
    return names[family[own]]


def _first_equal(left: numpy.ndarray, right: numpy.ndarray) -> numpy.ndarray:
    """For each pair of hashes, the first place that holds it."""
    _, first, which = numpy.unique(left * _ODD + right, return_index=True, return_inverse=True)
    return first[which]


def _occurrence(left: numpy.ndarray, right: numpy.ndarray) -> numpy.ndarray:
    """For each pair of hashes, how often it came before."""
    first = _first_equal(left, right)
    order = numpy.argsort(first, kind="stable")
    counts = numpy.empty(len(first), dtype=numpy.uint64)
    counts[order] = numpy.arange(len(first)) - numpy.searchsorted(first[order], first[order])
    return counts
