import pytest

from spacy_oposum.reviews.collection import open_reviews
from spacy_oposum.reviews.records import ReadOptions


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads a file's content, or records, and gives the `Reviews` and the list of them."""
    folder = tmp_path_factory.mktemp("exports")

    def read(content, name="reviews.csv", languages=("en",), **options):
        if isinstance(content, str | bytes):
            path = folder / name
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            content = path
        with open_reviews(content, ReadOptions(**options), languages=languages) as reviews:
            return reviews, list(reviews)

    return read
