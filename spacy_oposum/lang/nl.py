from .lists import WordLists, words

WORDS = WordLists(connectives=words("maar omdat hoewel terwijl behalve"))
