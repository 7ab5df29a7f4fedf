from typing import NamedTuple

Words = frozenset[str]


def words(text: str) -> Words:
    return frozenset(text.split())


class WordLists(NamedTuple):
    """Words in lower case. A language fills in the lists that it can."""

    # To split clauses without weights
    connectives: Words = Words()  # start a clause: "but", "because"

    # To make a quote that stands alone
    coordinators: Words = Words()  # start a statement of its own: "and", "so"
    discourse_markers: Words = Words()  # are dropped from a quote's start: "also", "however"
    dangling: Words = Words()  # leave a quote that ends in one unfinished: "but"
    complementizers: Words = Words()  # complete the clause before: "that", "than"
    subordinators: Words = Words()  # tie a clause to the one before: "which", "because"
    lead_ins: Words = Words()  # open a clause that needs the next: "if it rains,"
    finite_verbs: Words = Words()  # open a clause whose subject came before: "and is too loud"

    # To find nouns without a tagger
    determiners: Words = Words()
    demonstratives: Words = Words()
    possessives: Words = Words()
    copulas: Words = Words()
    linking_verbs: Words = Words()
    degree_adverbs: Words = Words()
    pro_forms: Words = Words()  # stand for a noun: "the older one"
    scale_words: Words = Words()  # pass for nouns after "the": "big", "slow"
    vague_nouns: Words = Words()  # about the reviewing itself, or no aspect of anything

    # To tell the words that say what a review is about
    verdicts: Words = Words()  # judge without saying what or why: "great", "recommend"
    faint_praise: Words = Words()  # say nothing in praise, but something in a complaint: "works"
    meaningful_stop_words: Words = Words()  # in spaCy's list, yet a part or a fault: "top", "call"
    intensifiers: Words = Words()
    negations: Words = Words()
