"""What a column's name says about it."""

import re
import unicodedata
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


REVIEW = word_set("review resena ressenya avis recensione rezension avaliacao iritzia")
TEXT = REVIEW | word_set(
    "text body content comment feedback opinion verbatim message remark testimonial texto "
    "comentario comentari opinio testua iruzkina texte commentaire kommentar inhalt testo commento "
    "tekst bewertungstext"
)
LIKED = word_set(
    "liked like pro positive positif positivo advantage plus best good vorteile strength"
)
DISLIKED = word_set(
    "disliked dislike con negative negatif negativo disadvantage minus worst bad improve "
    "improvement nachteile contra weakness drawback downside suggestion"
)
VERDICTS = word_set("good bad best worst plus")  # these open many a short review
TITLE = word_set("title headline summary subject heading header titulo titol titre titel titolo")
RATING = word_set(
    "rating star score overall rate rated grade note nota bewertung sterne puntuacion puntuacio "
    "valoracion valoracio calificacion estrella estrelle etoile voto stelle puntuazioa beoordeling "
    "nps csat satisfaction"
)
DATE = word_set(
    "date time timestamp datetime at created posted published submitted written when month "
    "fecha datum data"
)
PRODUCT = word_set(
    "product asin sku item hotel app restaurant business listing property offering producto "
    "producte produktua produit produkt prodotto produto artikel articulo hotela"
)
LOOSE_PRODUCT = word_set(
    "model place store shop company brand entity venue book movie film game course firm article "
    "application package variant branch ean upc gtin isbn modelo modell clothing drug airline car "
    "vehicle wine beer tour attraction school software tool gadget phone offer accommodation "
    "employer"
)
IDENTIFIER = word_set("id code handle slug key number no nr ref uuid")
NAME = word_set("name title nombre nom nome")
PERSON = word_set(
    "user username reviewer author customer profile guest buyer client consumer member nickname "
    "email mail by first last surname usuario autor auteur cliente kunde benutzer utente "
    "who person writer poster respondent traveler traveller patient shopper visitor account cust"
)
REPLY = word_set(
    "reply replie replied response answer owner seller vendor merchant developer management "
    "manager respuesta resposta reponse antwort risposta"
)
# Beside another word, these turn it into a fact about the review: "review_url", "rating_count".
DETAIL = IDENTIFIER | word_set(
    "url link count total num average avg mean length helpful helpfulness vote thumb upvote "
    "language lang type status source version tag address location country nationality city image "
    "picture photo verified sentiment label category price quantity qty age year index size"
)
_ROLES = TEXT | LIKED | DISLIKED | TITLE | RATING | DATE | PRODUCT | LOOSE_PRODUCT
_KNOWN = _ROLES | NAME | PERSON | REPLY | DETAIL | word_set("description unix")
_STOP_WORDS = word_set("the of a your what did do you about de del la field attribute value im")
_OPAQUE = re.compile(r"(?:col|column|field|var|unnamed|question|qid|[a-z])?[\W_]*\d*|q\d+[._]\w+")


@lru_cache(maxsize=4096)
def name_words(name: str) -> frozenset[str]:
    """`reviewTitles`, `Review Title` and `reviewtitle` all give "review" and "title"."""
    name = name.removesuffix(".label")  # where feeds turned from XML keep each value
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower()
    plain = re.sub(
        r"(?:\bnot|n['’]t|\bdidnt|\bleast)(?: you)? liked?\b|\bliked? least\b", " dislike", plain
    )
    words = {part for word in re.findall(r"[^\W\d_]+", plain) for part in _split(word)}
    return frozenset(words - _STOP_WORDS)


def is_opaque(name: str) -> bool:
    """Whether the name says nothing, like "column 3"."""
    return _OPAQUE.fullmatch(name.lower()) is not None


def is_heading(cell: str) -> bool:
    """Whether the cell is plainly a column's name and not, say, a short review."""
    words = name_words(cell) if len(cell) <= 40 else frozenset()
    if words & (VERDICTS | {"like", "no"}) and " " in cell and "?" not in cell:
        return False
    return bool(words - VERDICTS - {"like", "star", "no", "at", "by"}) and words <= _KNOWN


def _split(word: str) -> list[str]:
    if known := _singular(word):
        return [known]
    for cut in range(3, min(len(word) - 1, 12)):
        if word[:cut] in _KNOWN and (rest := _singular(word[cut:])):
            return [word[:cut], rest]
    return [word]


def _singular(word: str) -> str | None:
    return next((form for form in (word, word.removesuffix("s")) if form in _KNOWN), None)
