from .lists import WordLists, words

WORDS = WordLists(connectives=words("ma però perché sebbene mentre"))
