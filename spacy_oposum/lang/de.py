from .lists import WordLists, words

WORDS = WordLists(
    connectives=words("aber weil obwohl sondern während"),
    coordinators=words("und aber"),
    discourse_markers=words("aber"),
    complementizers=words("dass"),
    subordinators=words("weil obwohl wenn"),
    lead_ins=words("dass weil obwohl wenn"),
    vague_nouns=words(
        "ding sache produkt artikel kauf mal tag tage woche wochen monat monate jahr stern sterne "
        "problem probleme erfahrung wahl"
    ),
    verdicts=words(
        """
        gut gute guter gutes guten toll tolle toller tolles super klasse prima spitze top perfekt
        hervorragend ausgezeichnet großartig wunderbar besser beste liebe gefällt zufrieden
        begeistert schlecht schlechte schlechter schlechtes schrecklich furchtbar katastrophe
        schrott enttäuscht enttäuschend enttäuschung unzufrieden empfehlen empfehle empfehlenswert
        weiterempfehlen kaufempfehlung kaufen gekauft danke leider
        """
    ),
    intensifiers=words("sehr wirklich absolut total echt ziemlich äußerst"),
)
