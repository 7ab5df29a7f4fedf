import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.errors import OposumError
from spacy_oposum.evaluation.corpora.oposum import read_oposum, read_products
from spacy_oposum.evaluation.corpora.spot import read_spot
from spacy_oposum.training.corpora.edus import read_edus
from spacy_oposum.training.gold import GoldClause, gold_doc, labels, without_gold
from spacy_oposum.training.labelled import read_labelled
from spacy_oposum.training.oposum import read_trn
from spacy_oposum.training.readers import read_docs, write_docs

nlp = spacy.blank("en")


def texts(doc):
    return [span.text for span in doc.spans["edus"]]


def test_oposum_labels_survive_a_docbin_and_never_reach_the_system(data, tmp_path):
    write_docs(read_oposum(nlp, data, "tv", "test"), tmp_path / "gold.spacy")
    first, second = read_docs(tmp_path / "gold.spacy", nlp.vocab)
    assert first.text == 'The sound is "lovely" but the battery is awful. I bought it in May.'
    assert first.cats == {"rating": 5}
    assert labels(first)["gold_polarity"] == [0.9, -0.8, 0.0]
    assert labels(second)["gold_aspects"] == [["Battery", "Sound"], ["general"]]
    assert labels(second)["gold_salience"] == [2 / 3, 0]
    bare = without_gold(first, vocab=spacy.blank("en").vocab)
    assert (texts(bare), bare.cats, labels(bare)) == (texts(first), {}, {})
    assert [len(docs) for docs in read_products(nlp, data, "tv").values()] == [4]


@given(st.lists(st.text("ab.,'n t(é❤", min_size=1).filter(str.strip), min_size=1, max_size=5))
def test_gold_clause_bounds_are_exact(clauses):
    doc = gold_doc(nlp, list(map(GoldClause, clauses)))
    assert texts(doc) == [" ".join(clause.split()) for clause in clauses]


def test_trn(tmp_path):
    path = tmp_path / "tv.trn"
    path.write_text(
        "B01-0003 4\nIt works , EDU_BREAK but it is n't cheap .\nFine .\n\nB02-1 0\nBad\n"
    )
    first, second = read_trn(nlp, path)
    assert texts(first) == ["It works,", "but it isn't cheap.", "Fine."]
    assert (first.cats["rating"], second.cats["rating"], labels(second)["product"]) == (5, 1, "B02")
    path.write_text("B01-0003 5\nFine\n")
    with pytest.raises(OposumError, match="not 0 to 4"):
        list(read_trn(nlp, path))
    path.write_text("no header on this line\nFine\n")
    with pytest.raises(OposumError, match="tv.trn is not in its publisher's format"):
        list(read_trn(nlp, path))


def test_gum_and_spot(data):
    [doc] = read_edus(nlp, data, "gum", "test")
    assert (texts(doc), labels(doc)["genre"]) == (["It's hot,", "so wait."], "news")
    assert not doc.has_annotation("SENT_START")
    review = read_spot(nlp, data)[0]
    assert texts(review)[0] == "I love the soup!"
    assert (labels(review)["gold_polarity"], review.cats["rating"]) == ([1, 0, -1], 1)


@pytest.mark.parametrize(
    "content",
    [
        "review,text,aspect\n1,Deep bass,sound|ease of use\n1,Well,\n2,Hello,general\n",
        "May\n\nReview;Text;Aspects\n1;Deep bass;Sound, Ease_of_use\n1;Well;\n;;\n2;Hello;None",
    ],
)
def test_labelled_tables_as_people_save_them(tmp_path, content):
    (path := tmp_path / "labels.csv").write_text(content)
    docs = read_labelled(nlp, path, ["sound", "ease of use"])
    assert list(map(texts, docs)) == [["Deep bass", "Well"], ["Hello"]]
    assert [labels(doc)["gold_aspects"] for doc in docs] == [
        [["sound", "ease of use"], None],
        [["general"]],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,aspect\nDeep bass,suond\n", "labelled 'suond', but the aspects are sound"),
        ("text,rating\nDeep bass,5\n", "no column called aspect"),
        ("text,aspect\nDeep bass,\n", "no labelled clause"),
        ("", "no labelled clause"),
    ],
)
def test_faults_in_labelled_tables_are_named(tmp_path, content, message):
    (path := tmp_path / "labels.csv").write_text(content)
    with pytest.raises(OposumError, match=message):
        read_labelled(nlp, path, ["sound"])


def test_an_unquoted_comma_stays_in_its_clause(tmp_path):
    (path := tmp_path / "labels.csv").write_text("text,aspect\nBass,sound\nDeep, warm bass,sound\n")
    assert [doc.text for doc in read_labelled(nlp, path, ["sound"])] == ["Bass", "Deep, warm bass"]
