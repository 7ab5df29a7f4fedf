"""Made-up names of companies that hold an everyday word, as real ones do."""

from random import Random

_BEFORE = (
    "Best Smart Easy True Happy Pure Prime Total Ever Go My Simply Direct First Royal Bright Super "
    "Urban Blue Green Golden United National Metro Mega Quick Fair Trusty Pro Ultra"
).split()
_AFTER = (
    "Best Plus Pro Max Hub Direct Express King World Works Wise Master Point Now One Co Box Zone "
    "Depot Genius Buddy Mate Star Guard Line Link Lab City Club Central First Nation Tech Pal Inc"
).split()


def brand_name(word: str, random: Random) -> str:
    word = word.title() + "s" * (random.random() < 0.15 and not word.endswith("s"))
    parts = random.choice([(random.choice(_BEFORE), word), *[(word, random.choice(_AFTER))] * 2])
    return random.choice(["", " ", " "]).join(parts)
