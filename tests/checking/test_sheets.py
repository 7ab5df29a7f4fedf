import csv
import json
from collections import defaultdict

import openpyxl
import pytest

from spacy_oposum import OposumError, summarize
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.training.sheets.reading import read_sheet


@pytest.fixture(scope="module")
def check(folder):
    nlp = default_pipeline(folder / "seeds.yml")
    return lambda sheet, export=folder / "reviews.csv", **options: (
        summarize(export, pipeline=nlp, checked=sheet, **options).checked
    )


def test_the_sheet_holds_what_summarize_counts(folder, run, read_csv, tmp_path):
    sheet = folder / "sheet.csv"
    shown = run("summarize", folder / "reviews.csv", "--checked", sheet, "--output", tmp_path)
    assert "Were its corrections saved?" in shown
    said = defaultdict(set)
    for clause in read_csv(tmp_path / "opinions.csv"):
        signs = clause["sentiments"].split("|")
        for aspect, sign in zip(clause["aspects"].split("|"), signs, strict=True):
            said[clause["file"], clause["row"], aspect] |= {sign} - {"neutral"}
    meant = {"": set(), "praise": {"positive"}, "complaint": {"negative"}}
    meant["both"] = {"positive", "negative"}
    rows = read_csv(sheet)
    assert list(rows[0]) == ["file", "row", "text", "sound", "battery", "price"]
    assert len({row["row"] for row in rows}) == 60
    for row in rows:
        for aspect in list(row)[3:]:
            assert meant[row[aspect]] == said[row["file"], row["row"], aspect]


def test_corrected_shares_are_nearer_the_truth(folder, truth, corrected, run, write_csv, tmp_path):
    sheet = write_csv(folder / "saved under another name.csv", corrected)
    shown = run("summarize", folder / "reviews.csv", "--checked", sheet, "--output", tmp_path)
    assert "90% interval" in shown
    checked = json.loads((tmp_path / "summaries.json").read_text("utf-8"))["checked"]
    assert (checked["reviews"], len(checked["aspects"])) == (60, 6)
    errors = {"share": 0, "counted": 0}
    for each in checked["aspects"]:
        label = {"positive": "praise", "negative": "complaint"}[each["sentiment"]]
        true = sum(row[each["aspect"]] == label for row in truth) / len(truth)
        errors = {key: error + abs(each[key] - true) for key, error in errors.items()}
    assert errors["share"] < errors["counted"]


@pytest.mark.parametrize(
    "saved",
    [
        {"encoding": "cp1252", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL, "lineterminator": "\n"},
    ],
)
def test_a_sheet_reads_the_same_however_it_is_saved(saved, corrected, check, write_csv, tmp_path):
    retyped = [
        {"Notes": "unsure", **{name.title(): f"{cell.upper()} " for name, cell in row.items()}}
        for row in sorted(corrected, key=lambda row: row["text"])
    ]
    clean = check(write_csv(tmp_path / "clean.csv", corrected))
    assert check(write_csv(tmp_path / "saved.csv", retyped, **saved)) == clean


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("battery", "prase", "cell E4 .*'prase' is not a label"),
        ("text", "Another review.", "cell C4 .*no longer matches"),
        ("row", "9999", "cell B4 .*no analysed review in row 9999"),
        ("row", "1.5", "cell B4 .*not a row's number"),
    ],
)
def test_a_wrong_cell_is_named(column, value, message, corrected, check, write_csv, tmp_path):
    corrected[2][column] = value
    with pytest.raises(OposumError, match=message):
        check(write_csv(tmp_path / "sheet.csv", corrected))


@pytest.mark.parametrize("first", [0, 150])
def test_a_review_under_two_products_counts_once_whichever_copy_is_checked(
    first, truth, corrected, check, write_csv, tmp_path
):
    alone = check(write_csv(tmp_path / "alone.csv", corrected))
    rows = [{"product": "red", "text": row["text"]} for row in truth]
    rows += [row | {"product": "blue"} for row in rows[:100]]
    export = write_csv(tmp_path / "reviews.csv", rows)
    moved = [r | {"row": int(r["row"]) + first * (int(r["row"]) <= 100)} for r in corrected]
    assert check(write_csv(tmp_path / "sheet.csv", moved), export) == alone


def test_repeated_rows_and_unknown_aspects_are_refused(corrected, check, write_csv, tmp_path):
    with pytest.raises(OposumError, match="cell B62 .*row 2 has this review too"):
        check(write_csv(tmp_path / "sheet.csv", [*corrected, corrected[0]]))
    with pytest.raises(OposumError, match="labels under 'fit', but the aspects are sound"):
        check(write_csv(tmp_path / "sheet.csv", [row | {"fit": "both"} for row in corrected]))


def test_an_aspect_without_a_column_is_not_corrected(corrected, check, write_csv, tmp_path):
    rows = [{name: cell for name, cell in row.items() if name != "price"} for row in corrected]
    checked = check(write_csv(tmp_path / "sheet.csv", rows))
    assert {share.aspect for share in checked.aspects} == {"sound", "battery"}


def test_a_workbook_has_drop_downs_and_no_formula(folder, run, check, write_csv, tmp_path):
    texts = ["=1+1 is all the sound is worth", "The battery is great. " * 2000]
    export = write_csv(tmp_path / "export.csv", [{"text": text} for text in texts])
    for name in ("sheet.xlsx", "sheet.csv"):
        run("sample", export, "--aspects", folder / "seeds.yml", "--output", tmp_path / name)
    assert "\"'=1+1" in (tmp_path / "sheet.csv").read_text("utf-8")
    assert check(tmp_path / "sheet.xlsx", export) == check(tmp_path / "sheet.csv", export)
    book = openpyxl.load_workbook(tmp_path / "sheet.xlsx")
    drop_downs = {str(d.sqref): d.formula1 for d in book.active.data_validations.dataValidation}
    assert drop_downs == dict.fromkeys(["D2:D3", "E2:E3", "F2:F3"], '"praise,complaint,both"')
    assert {cell.data_type for cell in book.active["C"]} == {"s"}
    book.active["F3"] = "yes"
    book.save(tmp_path / "sheet.xlsx")
    with pytest.raises(OposumError, match="cell F3"):
        check(tmp_path / "sheet.xlsx", export)


def test_answers_show_their_question(folder, run, check, read_csv, write_csv, tmp_path):
    export = write_csv(tmp_path / "export.csv", [{"pros": "The bass", "cons": "The battery"}])
    flags = ["--liked", "pros", "--disliked", "cons", "--aspects", folder / "seeds.yml"]
    run("sample", export, *flags, "--output", sheet := tmp_path / "sheet.csv")
    [row] = read_csv(sheet)
    assert row["text"] == "[liked] The bass\n[disliked] The battery"
    assert (row["sound"], row["battery"]) == ("praise", "complaint")
    assert check(sheet, export, liked="pros", disliked="cons").reviews == 1


@pytest.mark.parametrize("title", ["", "Checked in May\n"])
def test_a_row_full_of_labels_is_not_taken_for_the_header(title, tmp_path):
    rows = ["file,row,Text,a,b,c,d", "r.csv,1,Fine.,,,,", f"r.csv,2,Awful.{',complaint' * 4}"]
    (tmp_path / "sheet.csv").write_text(title + "\n".join(rows))
    assert read_sheet(tmp_path / "sheet.csv").cells("text") == ["Fine.", "Awful."]


def test_a_sheet_is_read_by_its_format(check, write_csv, tmp_path):
    text = "The sound is awful, so write to me at ann@example.com about it."
    export = write_csv(tmp_path / "export.csv", [{"text": text}, {"text": "The bass is great."}])
    row = {"file": "export.csv", "row": 1, "text": text, "sound": "complaint"}
    assert check(write_csv(tmp_path / "sheet.csv", [row]), export).reviews == 1
    longer = write_csv(tmp_path / "sheet.csv", [row | {"text": f"{text}\nSent from my phone"}])
    with pytest.raises(OposumError, match="no longer matches"):
        check(longer, export)
    (tmp_path / "sheet.csv.aspects.yml").write_text("format: 1\naspects: {sound: [sound]}\n")
    assert check(longer, export).reviews == 1
    (tmp_path / "sheet.csv.aspects.yml").write_text("aspects: {a: [b]}\nsheet_format: 3\n")
    with pytest.raises(OposumError, match="format 3.*Upgrade"):
        check(longer, export)


def test_a_review_of_several_products_is_drawn_and_counted_once(
    folder, truth, run, check, read_csv, write_csv, tmp_path
):
    rows = [{"product": p, "text": row["text"]} for row in truth[:6] for p in ("Red", "Blue")]
    export = write_csv(tmp_path / "export.csv", [*rows, {"product": "Red", "text": "Awful bass."}])
    run("sample", export, "--aspects", folder / "seeds.yml", "-o", sheet := tmp_path / "sheet.csv")
    assert len(read_csv(sheet)) == 7
    assert all(each.low == each.counted == each.high for each in check(sheet, export).aspects)


def test_edited_seeds_beside_a_sheet_are_kept(folder, run, tmp_path):
    (seeds := tmp_path / "sheet.csv.aspects.yml").write_text("mine: [own]")
    with pytest.raises(OposumError, match="may hold your own work"):
        run("sample", folder / "reviews.csv", "--output", tmp_path / "sheet.csv")
    assert list(tmp_path.iterdir()) == [seeds]


def test_a_sheet_is_never_written_over(folder, run):
    with pytest.raises(OposumError, match="may hold your corrections"):
        run("sample", folder / "reviews.csv", "--output", folder / "sheet.csv")
