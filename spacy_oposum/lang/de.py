from .lists import WordLists, words

WORDS = WordLists(connectives=words("aber weil obwohl sondern während"))
