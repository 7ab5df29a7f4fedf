from .lists import WordLists, words

WORDS = WordLists(connectives=words("mas porque embora porém enquanto"))
