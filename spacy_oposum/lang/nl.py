from .lists import WordLists, words

WORDS = WordLists(
    connectives=words("maar omdat hoewel terwijl behalve"),
    coordinators=words("maar"),
    discourse_markers=words("maar"),
    subordinators=words("omdat hoewel terwijl"),
    lead_ins=words("omdat hoewel"),
    vague_nouns=words(
        "ding product artikel aankoop keer dag dagen week weken maand maanden jaar ster sterren "
        "probleem problemen ervaring keuze"
    ),
    verdicts=words(
        """
        goed goede prima fijn fijne geweldig geweldige uitstekend uitstekende perfect perfecte super
        top fantastisch fantastische beter beste blij tevreden slecht slechte slechtste vreselijk
        verschrikkelijk waardeloos rommel teleurgesteld teleurstellend teleurstelling ontevreden
        aanrader afrader aanraden aanbevelen aanbevolen kopen gekocht bedankt helaas jammer
        """
    ),
    intensifiers=words("heel erg zeer echt absoluut ontzettend enorm"),
)
