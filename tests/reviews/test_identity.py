"""A review's day, id and file, and when two records are one review."""

import pytest

from spacy_oposum.errors import OposumError

from .samples import BODIES, as_csv, table


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-19T23:10:00+05:30", "20240319", "19 March 2024", "Mar 19, 2024", "19-Mar-24"),
        *("Tue Mar 19 10:15:00 -0700 2024", "19 de marzo de 2024", "19.03.2024 10.15", "3/19/24"),
        *("2024年3月19日", "10:15, March 19th 2024", "03 19, 2024", 1710806400, 45370),
    ],
)
def test_the_day_is_kept(read, cell):
    [review] = read([{"text": "Fine.", "date": cell}])[1]
    assert (review.date, review.month) == ("2024-03-19", "2024-03")


@pytest.mark.parametrize("cell", ["2024-03", "March 2024", "03/2024", "Mar-24"])
def test_no_day_is_made_up(read, cell):
    assert read([{"text": "Fine.", "date": cell}])[1][0].date == "2024-03"


def test_a_year_of_two_digits_stands_where_it_keeps_the_dates_together(read):
    days = [f"24-{month:02}-{2 * month:02}" for month in range(1, 13)]
    assert read(table({"review": BODIES, "date": days}))[1][1].date == "2024-02-04"
    firsts = [f"01/03/{year}" for year in range(15, 25)]
    assert read(table({"review": BODIES, "date": firsts}), day_first=True)[1][0].month == "2015-03"


def test_each_file_can_be_a_product(read, tmp_path):
    paths = [
        tmp_path / name for name in ("a/x.csv", "b/x.csv", "b/Acme v1.2.csv", "y.csv", "y.tsv")
    ]
    for path, body in zip(paths, BODIES, strict=False):
        path.parent.mkdir(exist_ok=True)
        path.write_text(as_csv(["sku", "review"], ["K1", body]))
    found = read(paths, product="file")[1]
    assert [review.product for review in found] == ["a/x", "b/x", "Acme v1.2", "y.csv", "y.tsv"]
    assert read(as_csv(["File", "review"], ["K1", "Fine."]), product="file")[1][0].product == "K1"
    with pytest.raises(OposumError, match="needs files"):
        read(BODIES, product="file")


def test_a_review_shown_under_each_variant_points_to_its_first_showing(read):
    said = [*BODIES[:3], "Great", "Great"]
    rows = [{"product": colour, "review": text} for colour in ("red", "blue") for text in said]
    found = read([*rows, {"product": "other", "review": "Great"}])[1]
    assert [review.repeat_of for review in found] == [*[None] * 5, 0, 1, 2, 3, 4, None]


def test_the_exports_own_id_is_kept(read):
    found = read(table({"user_id": ["U1", "U2"], "review_id": ["R1", "R2"], "text": BODIES}, 2))[1]
    assert [review.review_id for review in found] == ["R1", "R2"]
