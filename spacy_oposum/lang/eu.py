from .lists import WordLists, words

# Basque marks subordinate clauses with suffixes, which no list of words can hold.
WORDS = WordLists(
    connectives=words("baina baizik ordea"),
    coordinators=words("eta baina"),
    discourse_markers=words("eta baina"),
)
