from .lists import WordLists, words

WORDS = WordLists(
    connectives=words("però perquè sinó malgrat mentre excepte"),
    coordinators=words("i però"),
    discourse_markers=words("però"),
    complementizers=words("que quan"),
    subordinators=words("perquè"),
    lead_ins=words("que quan perquè"),
)
