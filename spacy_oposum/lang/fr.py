from .lists import WordLists, words

WORDS = WordLists(connectives=words("mais car parce sauf tandis"))
