"""Model-written layouts of shops, review sites and surveys, in several languages."""

import pytest

from spacy_oposum.errors import OposumError

from .samples import BODIES, SENTENCES, as_csv, table

NAMES = ["Ada Quill", "Bo Marsh", "Cy Dunn", "Di Okoro"]
VALUES = {
    "text": BODIES,
    "answer": SENTENCES,
    "liked": ["The view from the room", "Kind staff", "A quiet street", "The large bed"],
    "disliked": ["The slow lift", "Thin walls all round", "Cold eggs"],
    "title": [
        f"{a} {b}"
        for a in ("Quick", "Slow", "Easy", "Hard", "Fun")
        for b in ("to use", "to fill", "to lift", "to dry")
    ],
    "rating": [5, 1, 4, 4, 2],
    "facet": [3, 3, 5, 2],
    "product": ["Steel Kettle", "Glass Kettle"],
    "code": ["B01X", "B02Y"],
    "date": [f"2024-{month:02}-1{month % 10}" for month in range(1, 13)],
    "later": ["2025-03-01", "", ""],
    "person": NAMES,
    "member": [f"P{n}77" for n in range(4)],
    "mail": [f"quill{n}@example.org" for n in range(20)],
    "phone": ["(202) 555-0101", "(202) 555-0102"],
    "town": ["Leeds", "York", "Bath"],
    "number": [3, 7, 1, 9, 4, 2, 10],
    "private": [f"Quill prefers parcels left at door {n}, and pays late." for n in range(20)],
    "staff": [f"Rang Mr Quill about order {n} and sent a voucher." for n in range(20)],
    "ticks": [
        "Price; Quill range",
        "Quill range",
        "Speed of delivery; Price",
        "Speed of delivery; Quill range",
    ],
}
ROLES = ("title", "rating", "product", "date")
LAYOUTS = [
    "Kundenname=person|Artikelnummer=code:product|Sterne=rating|Überschrift=title"
    "|Bewertungstext=text|Bewertungsdatum=date|Interne Notiz=private|Antwort des Händlers=private",
    "Fecha de la reseña=date|Nombre del cliente=person|Producto=product|Puntuación=rating"
    "|Comentario=text|Correo electrónico=mail|Observaciones=private|Fecha de compra=later",
    "Auteur=person|Établissement=product|Note=rating|Titre de l'avis=title|Avis=text"
    "|Date de publication=date|Date du séjour=later|Réponse du propriétaire=private",
    "Klant=person|Winkel=product|Cijfer=rating|Pluspunten=liked|Minpunten=disliked|Datum=date"
    "|Opmerking medewerker=private",
    "Utente=person|Prodotto=product|Valutazione=rating|Titolo=title|Recensione=text|Data=date",
    "Autor=person|Produkt=product|Ocena=rating|Treść opinii=text|Zalety=liked|Wady=disliked",
    "Автор=person|Товар=product|Оценка=rating|Текст отзыва=text|Дата=date",
    "用户名=person|商品名称=product|评分=rating|评论内容=text|评论时间=date|商家回复=private",
    "投稿日時=date|評価=rating|タイトル=title|レビュー本文=text",
    "Zeitstempel=date|Wie zufrieden waren Sie insgesamt?=rating|Was hat Ihnen gefallen?=liked"
    "|Was hat Ihnen nicht gefallen?=disliked|Wie lautet Ihre Adresse?=private",
    "¿Qué le gustó más?=liked|¿Qué podríamos mejorar?=disliked|¿Nos recomendaría?=rating"
    "|¿Algo más que quiera contarnos?=answer:text|¿Cuál es su nombre?=person",
    "Horodateur=date|Qu'avez-vous le plus apprécié ?=liked|Qu'avez-vous le moins aimé ?=disliked",
    "Review=text|Comments=private|Stars=rating",
    "Ticket=member|CSAT=rating|Customer comment=text|Resolution=private|Assignee=person",
    "Pros=liked|Cons=disliked|Comments=staff|Warehouse comments=private|Remarks (internal)=private",
    "Why did you give this score?=text|Do you have any special requirements?=private"
    "|Any medical conditions we should know about?=private|For office use only=private",
    "What do you like best?=ticks|Anything else?=text|Please leave your details=mail",
    "patron_no=member|town=town|ward=number|feedback=text",
    "name=person|city=town|review=text",
    "shop=product|shop_phone=phone|shop_rating=facet|rating=rating|text=text|scraped_on=later",
    "reviewer_company=product:none|review=text|review_date=date|member_since=later",
    "hotel=product|food_rating=facet|overall_rating=rating|review=text|reply_date=later",
    "food_feedback=text|service_feedback=liked:text|review_keywords=ticks|manager_feedback=private",
    "Review=text|Summary=private|Manager's comments (what did we do about it?)=private",
    "Tell us about your visit=text|Describe your symptoms=private|negativereason=product:none",
    "Account=product:none|Company=product:none|NPS=rating|Verbatim=text",
    "wine=product|score=rating|notes=text",
    "createdAt=date|authorName=person|appName=product|score=rating|content=text|replyContent=private",
]


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
def test_each_column_takes_its_role_and_nothing_private_is_read(read, layout):
    kinds = dict(item.split("=") for item in layout.split("|"))
    rows = table({name: VALUES[kind.split(":")[0]] for name, kind in kinds.items()})
    roles = [(kind.split(":")[-1], name) for name, kind in kinds.items()]
    reviews, found = read(as_csv(kinds, *(row.values() for row in rows)))
    columns = reviews.layouts[0].columns
    assert {role: getattr(columns, role) for role in ROLES} == {
        r: dict(roles).get(r) for r in ROLES
    }
    assert set(columns.text) == {n for role, n in roles if role in ("text", "liked", "disliked")}
    assert columns.liked == tuple(name for role, name in roles if role == "liked")
    assert columns.disliked == tuple(name for role, name in roles if role == "disliked")
    assert reviews.rows == len(found) + reviews.skipped["duplicate"] == 20
    assert "Quill" not in repr((found, reviews.product_names, reviews.describe()))


@pytest.mark.parametrize("name", ["Notes", "Agent comments", "Comments"])
def test_a_list_of_customers_is_refused(read, name):
    with pytest.raises(OposumError, match="--text"):
        read(table({"Name": NAMES, "Email": VALUES["mail"], name: VALUES["staff"]}))


@pytest.mark.parametrize(
    ("column", "note"),
    [
        ({"Agent notes": VALUES["staff"]}, '--text "review" --text "Agent notes"'),
        ({"posted": ["3 weeks ago", "a month ago", "yesterday"]}, "relative"),
        ({"date": ["2024-03-09", "2024-03-10", "hace 2 días"]}, "relative"),
        ({"Rating": ["Excellent", "Poor", "So-so"]}, "words that cannot be read"),
        ({"arvio": [5, 4, 5, 2]}, '--rating "arvio"'),
        ({"widget_ref": VALUES["code"]}, '--product "widget_ref"'),
    ],
)
def test_what_is_left_out_is_named(read, column, note):
    reviews, found = read(table({"review": BODIES} | column))
    [warning] = reviews.warnings()
    assert note in warning
    assert [(r.text, r.stars, r.product) for r in found] == [(b, None, None) for b in BODIES]


def test_a_key_that_sets_in_late_is_read(read):
    rows = [{"text": "Fine."}] * 1200 + [{"text": "Poor.", "stars": 2, "cons": "The spout"}]
    last = read(rows)[1][-1]
    assert (last.text, last.stars, last.row) == ("Poor.\nThe spout", 2, 1201)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("product,text,author\nA,The sound is great, but the battery is awful\n", "great, but the"),
        ("text,rating\nLoud, clear, cheap,5\nDull,2\n", "Loud, clear, cheap"),
        ('text,rating\n"Roomy,runs well\n",5\nDull,2\n', "Roomy,runs well"),
    ],
)
def test_a_reviews_own_commas_stay_in_it(read, content, text):
    reviews, found = read(content)
    assert (text in found[0].text, reviews.skipped) == (True, {})


def test_a_name_after_a_space_is_no_part_of_the_review(read):
    assert read("text, author\nLoud, ada de la cruz\n")[1][0].text == "Loud"


def test_files_with_the_same_columns_share_a_scale(read, tmp_path):
    for name, ratings in {"jan.csv": [9, 10, 4], "feb.csv": [5, 3]}.items():
        (tmp_path / name).write_text(
            as_csv(["rating", "text"], *zip(ratings, BODIES, strict=False))
        )
    assert read([tmp_path / "feb.csv", tmp_path / "jan.csv"])[1][0].stars == 2.5


def test_a_scale_that_changed_is_followed_and_named(read):
    old = table(
        {"text": ["Fine."], "rating": [5, 4, 5, 2], "date": ["2023-01-15", "2023-06-15"]}, 40
    )
    new = table({"text": ["Fine."], "rating": [10, 8, 4, 9], "date": ["2024-01-15"]}, 40)
    reviews, found = read(old + new)
    assert ([found[n].stars for n in (0, 40, 42)], len(reviews.warnings())) == ([5, 5, 2], 1)
    assert read(old + new, rating_scale=10)[1][0].stars == 2.5
