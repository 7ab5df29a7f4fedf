import gzip
import json
import subprocess
import sys

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum.errors import OposumError

from .samples import BODIES, as_csv, workbook, zipped

HEADER = ["product", "rating", "review"]
ROWS = [
    ["K1", 5, "Quick & quiet."],
    ["K1", 2, "It leaks.\nAvoid it."],
    ["K2", 4, "A good café pot."],
]
PLAIN = as_csv(HEADER, *ROWS)


CATALOGUE = [["product", "description"], ["K1", BODIES[0]], ["K2", BODIES[1]]]
SAME = {
    "utf-16.csv": PLAIN.encode("utf-16"),
    "big-endian.csv": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "cp1252.csv": PLAIN.encode("cp1252"),
    "cp1252.csv.gz": gzip.compress(PLAIN.encode("cp1252")),
    "return.csv": PLAIN.replace('"It leaks.\nAvoid it."', "It leaks.\r<br/>Avoid it."),
    "doubled-returns.csv": PLAIN.replace("\r\n", "\r\r\n"),
    "one.zip": zipped({"out/": "", "out/a.csv": PLAIN, "__MACOSX/out/._a.csv": "\0\5"}),
    "two.zip": zipped({"a.csv": as_csv(HEADER, *ROWS[:2]), "b.tsv": as_csv(HEADER, ROWS[2])}),
    "book.zip": zipped({"a.xlsx": workbook({"Data": [HEADER, *ROWS]})}),
    "merged.xlsx": workbook({"Data": [["Reviews"], HEADER, *ROWS]}, ["A1:C1", "A3:A4"]),
    "sheets.xlsx": workbook(
        {"May": [HEADER, *ROWS[:2]], "June": [["comment", "stars", "sku"], ROWS[2][::-1]]}
    ),
    "page.xls": "<html><style>td {}</style><table><tr><td colspan=3>Reviews</table><TABLE>"
    "<tr><th>product<th>rating<th>review<tr><td rowspan=2>K1<td>5<td>Quick &amp;\n quiet."
    "<tr><td>2<td><b>It leaks.</b><br>Avoid it.<tr><td>K2</td><td>4</td>"
    "<td>A good caf&eacute; pot.",
    "xml.xls": '<?xml version="1.0"?><Workbook><Table>'
    + "".join(
        f"<Row>{''.join(f'<Cell><Data>{cell}</Data></Cell>' for cell in row)}</Row>"
        for row in (HEADER, *ROWS)
    ).replace("&", "&amp;"),
    "feed.json": json.dumps(
        {
            "feed": {
                "title": {"label": "Customer Reviews"},
                "link": [{"attributes": {"rel": "next"}}],
                "entry": [{"im:name": {"label": "K1"}, "title": {"label": "K1 by Acme"}}]
                + [
                    {"app": {"label": a}, "im:rating": {"label": str(b)}, "content": {"label": c}}
                    for a, b, c in ROWS
                ],
            }
        }
    ),
    "places.json": json.dumps(
        {
            "type": "FeatureCollection",
            "features": [
                {
                    "geometry": {"coordinates": [1.5, 2.5], "type": "Point"},
                    "properties": {
                        "five_star_rating_published": b,
                        "location": {"address": "1 Long Road, by the old mill", "name": a},
                        "review_text_published": c,
                    },
                }
                for a, b, c in ROWS
            ],
        }
    ),
    "fenced.csv": f"```csv\n{PLAIN}```\n",
    "exponents.csv": as_csv(HEADER, *[[a, f"{b:.2E}", c] for a, b, c in ROWS]),
    "pages.jsonl": "\n".join(
        json.dumps({"page": 1, "results": [dict(zip(HEADER, row, strict=True)) for row in page]})
        for page in (ROWS[:2], ROWS[2:])
    ),
    "tagged.json": json.dumps(
        [
            {
                "app": a,
                "comments": [
                    {"userComment": {"text": c, "starRating": b}},
                    {"developerComment": {"text": "That will be mended in the spring."}},
                ],
            }
            for a, b, c in ROWS
        ]
    ),
    "lists.csv": as_csv(HEADER, *[[[a], [b], c.split("\n")] for a, b, c in ROWS]),
}


@pytest.mark.parametrize("name", SAME)
def test_every_container_gives_the_same_reviews(read, name):
    reviews, found = read(SAME[name], name)
    assert [[review.product, review.stars, review.text] for review in found] == ROWS
    assert len({(review.file, review.row) for review in found}) == reviews.rows == 3
    assert reviews.warnings() == []


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (zipped({"a.csv": PLAIN, "README.txt": "Your export is ready."}), "README.txt"),
        (zipped({"a.csv": PLAIN, "items.csv": as_csv(*CATALOGUE)}), "items.csv"),
        (zipped({"a.csv": PLAIN, "sums.csv": "product,count\nK1,2\n"}), "sums.csv"),
        (workbook({"Items": CATALOGUE, "Data": [HEADER, *ROWS]}), "Items"),
    ],
    ids=range(4),
)
def test_what_lies_beside_the_reviews_is_named_and_not_read(read, content, named):
    reviews, found = read(content, "export")
    [warning] = reviews.warnings()
    assert (named in warning, len(found)) == (True, 3)


def test_a_sheet_can_be_chosen_or_taken_for_the_product(read):
    content = workbook({"K1": [HEADER[1:], ROWS[0][1:]], "K2": [HEADER[1:], ROWS[2][1:]]})
    assert [review.text for review in read(content, "a.xlsx", sheet="k2")[1]] == [ROWS[2][2]]
    assert [review.product for review in read(content, "a.xlsx", product="sheet")[1]] == [
        "K1",
        "K2",
    ]
    with pytest.raises(OposumError, match="no sheet 'K3'.*'K1', 'K2'"):
        read(content, "a.xlsx", sheet="K3")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"photo.png": "x"}), "holds no CSV"),
        (zipped({}), "holds no CSV"),
        (zipped({"a.csv": zipped({"b.csv": PLAIN})}), "within a zip"),
        (zipped({"a.csv": PLAIN}).replace(b"quiet", b"quite"), "damaged"),
    ],
    ids=range(4),
)
def test_an_unreadable_zip_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(OposumError, match=f"^a.zip: .*{cause}"):
        read(content, "a.zip")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Чайник очень быстро кипятит воду, но крышка сломалась через неделю"),
        ("cp1250", "We stayed in Łódź and liked it"),
        ("cp1250", "Obsługa była miła, ale śniadanie zimne"),
        ("cp1250", "Nagyon jó minőségű termék, de a szállítás lassú volt"),
        ("cp1250", "Usluga je odlična, doći ću opet"),
        ("cp1252", "As instruções são más, e os botões também"),
        ("cp1252", "El niño pidió más, ¡qué año! ¿Volveremos?"),
        ("cp1252", "La crème était très bonne, à côté du reste"),
        ("cp932", "音質はとても良いです。バッテリーがすぐ切れます"),
    ],
)
def test_another_encoding_is_found_and_printed(read, encoding, text):
    reviews, [review] = read(as_csv(HEADER, ["K1", 4, text]).encode(encoding), languages=None)
    assert (review.text, f"encoding = {encoding}" in reviews.describe()[0]) == (text, True)


def test_the_encoding_shows_wherever_the_first_accent_is(read):
    content = ("text\n" + "Fine\n" * 50_000 + "A nice café\n").encode("cp1252")
    reviews, found = read(content)
    assert (found[-1].text, "encoding = cp1252" in reviews.describe()[0]) == ("A nice café", True)


def test_a_stray_byte_in_utf_8_spoils_one_record(read):
    reviews, found = read(PLAIN.encode() + b"K2,3,Cut caf\xc3\r\n")
    assert (found[-1].text, reviews.skipped) == (ROWS[2][2], {"broken": 1})


WESTERN = ["café", "it’s", "“good”", "£5", "€20", "–", "naïve", "30°", "…", "größe", "ok", "lid"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_the_usual_encodings_are_told_apart(read, data, encoding):
    others = [] if encoding == "cp1252" else ["👍", "★★★★☆", "❤️❤️", "好", "хорошо", "अच्छा"]
    text = " ".join(data.draw(st.lists(st.sampled_from(WESTERN + others), min_size=1, max_size=9)))
    content = as_csv(HEADER, ["K1", 4, f"Nice {text}"]).encode(encoding)
    assert read(content, languages=None)[1][0].text == f"Nice {text}"


_WITHOUT_PANDAS = """
import sys

class Absent:
    def find_spec(self, name, *_):
        if name == "pandas":
            raise ImportError(name)

sys.meta_path.insert(0, Absent())
from spacy_oposum.reviews.collection import open_reviews
with open_reviews(sys.argv[1:]) as reviews:
    print(*(review.month for review in reviews))
"""


def test_parquet_timestamps_in_every_unit_and_zone(read, tmp_path):
    """The time is half an hour before April in Greenwich. pyarrow acts otherwise with pandas."""
    paths, months = [], []
    for unit, ticks in {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}.items():
        for zone, month in {None: "03", "UTC": "03", "Asia/Tokyo": "04", "+05:30": "04"}.items():
            time = pyarrow.array(
                [1711927800 * ticks + ticks // 7, None], pyarrow.timestamp(unit, zone)
            )
            for dates in (time, pyarrow.StructArray.from_arrays([time], ["created"])):
                paths.append(str(tmp_path / f"{len(paths)}.parquet"))
                pyarrow.parquet.write_table(
                    pyarrow.table({"text": ["Good"] * 2, "date": dates}), paths[-1]
                )
                months += [f"2024-{month}", None]
    assert [review.month for review in read(paths)[1]] == months
    printed = subprocess.check_output([sys.executable, "-c", _WITHOUT_PANDAS, *paths], text=True)
    assert printed.split() == list(map(str, months))
