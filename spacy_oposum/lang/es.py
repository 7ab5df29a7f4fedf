from .lists import WordLists, words

WORDS = WordLists(
    connectives=words("pero porque aunque sino mientras excepto"),
    coordinators=words("y pero"),
    discourse_markers=words("pero"),
    complementizers=words("que cuando donde"),
    subordinators=words("porque aunque"),
    lead_ins=words("que cuando donde porque aunque"),
)
