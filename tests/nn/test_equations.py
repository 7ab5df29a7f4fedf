"""The ragged modules against the same equations, worked one sequence at a time."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.nn import ragged
from spacy_oposum.nn.convolution import RaggedConvolutions
from spacy_oposum.nn.losses import rating_loss
from spacy_oposum.nn.paper.attention import AttentionEncoder
from spacy_oposum.nn.paper.milnet import MilnetHead

lengths = st.lists(st.integers(0, 6), min_size=1, max_size=5).filter(any)


def sequences(sizes):
    torch.manual_seed(0)
    rows = torch.randn(sum(sizes), 4)
    return rows, torch.tensor(sizes), [part for part in rows.split(sizes) if len(part)]


@given(lengths)
def test_a_group_alone_gives_what_it_gives_among_others(sizes):
    rows, counts, _ = sequences(sizes)

    def results(rows, counts):
        softmax = ragged.group_softmax(rows[:, 0], counts)
        return ragged.group_mean(rows, counts), softmax, *ragged.neighbours(rows, counts)

    alone = map(results, rows.split(sizes), counts.split(1))
    expected = tuple(map(torch.cat, zip(*alone, strict=True)))
    torch.testing.assert_close(results(rows, ragged.constant(counts)), expected)


@given(lengths)
def test_attention(sizes):
    rows, counts, parts = sequences(sizes)
    encoder = AttentionEncoder(width=4)
    torch.nn.init.normal_(encoder.matrix)
    expected = [(part @ encoder.matrix @ part.mean(0)).softmax(0) @ part for part in parts]
    torch.testing.assert_close(encoder(rows, counts)[counts > 0], torch.stack(expected))


@given(lengths)
def test_convolutions_do_not_reach_across_sequences(sizes):
    rows, counts, parts = sequences(sizes)
    module = RaggedConvolutions(width=4, dilations=[1, 4, 2])
    expected = []
    for part in parts:
        image = part.T[None, :, None]
        for layer in module.layers:
            image = image + layer(image).relu()
        expected.append(image[0, :, 0].T)
    torch.testing.assert_close(module(rows, counts), torch.cat(expected))


@given(lengths)
def test_milnet(sizes):
    rows, counts, parts = sequences(sizes)
    head = MilnetHead(width=4, classes=3, gru_width=2, attention_width=2)
    outputs = head(rows, counts)
    classes = [head.classifier(part).softmax(1) for part in parts]
    weights = [head.attention(head.gru(part)[0])[:, 0].softmax(0) for part in parts]
    reviews = [weight @ each for weight, each in zip(weights, classes, strict=True)]
    torch.testing.assert_close(outputs["review"][counts > 0], torch.stack(reviews))
    torch.testing.assert_close(outputs["polarity"], torch.cat([p[:, 2] - p[:, 0] for p in classes]))


def test_a_rating_between_classes_is_shared():
    review = torch.tensor([[0.5, 0.25, 0.25]] * 2)
    # -ln 0.25, and the mean of -ln 0.5 and -ln 0.25.
    losses = [rating_loss(review, torch.tensor([share, torch.nan])).item() for share in (1, 0.25)]
    assert losses == pytest.approx([1.3863, 1.0397], abs=1e-4)
