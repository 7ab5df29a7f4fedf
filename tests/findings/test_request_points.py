import spacy_oposum


def test_the_words_of_asking_are_no_point():
    wishes = ["it had a carry handle", "the cable was longer", "they made a waterproof case"]
    texts = [f"Order {n} came on Monday. I wish {wish}." for n in range(4) for wish in wishes]
    points = spacy_oposum.summarize(texts, aspects="bluetooth").points
    labels = [point.label for point in points if point.kind == "request"]
    assert len(labels) == len(wishes)
    assert all(any(wish in label for label in labels) for wish in wishes)
