"""Our pipelines and what people use today, behind one interface."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import groupby
from tempfile import TemporaryDirectory

import numpy as np
import spacy
import torch
from spacy.tokens import Doc

import spacy_oposum
from spacy_oposum.evaluation.baselines import lexrank_summary
from spacy_oposum.evaluation.experiment import annotate, predicted
from spacy_oposum.seeds import Seeds
from spacy_oposum.training.lemmas import content_lemmas

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
Answers = tuple[Sequence[str], Sequence[float]]  # each clause's aspect and polarity


class Tokenizer:
    """The floor."""

    def __init__(self, seeds: Seeds):
        self.nlp = spacy.blank("en")

    def read(self, texts: Sequence[str]) -> None:
        deque(self.nlp.pipe(texts), maxlen=0)

    def answer(self, docs: Sequence[Doc]) -> Answers | None:
        return None


class Ready(Tokenizer):
    def __init__(self, seeds: Seeds, *, name: str):
        self.nlp = spacy_oposum.load(name, seeds=seeds)

    def answer(self, docs: Sequence[Doc]) -> Answers:
        docs = annotate(self.nlp, docs, "mate_aspects", "milnet_polarity")
        return predicted(docs, "aspect"), predicted(docs, "polarity")


class FourComponents(Tokenizer):
    def __init__(self, seeds: Seeds):
        super().__init__(seeds)
        self.nlp.add_pipe("edu_segmenter")
        self.nlp.add_pipe("mate_aspects", config={"seeds": seeds})
        self.nlp.add_pipe("milnet_polarity")
        self.summarizer = self.nlp.add_pipe("opinion_summarizer")


class OneAtATime(FourComponents):
    def read(self, texts: Sequence[str]) -> None:
        deque(map(self.nlp, texts), maxlen=0)


class TwoProcesses(FourComponents):
    def read(self, texts: Sequence[str]) -> None:
        deque(self.nlp.pipe(texts, n_process=2, batch_size=250), maxlen=0)


class Summarizer(FourComponents):
    def read(self, texts: Sequence[str]) -> None:
        self.summarizer.summarize(self.nlp.pipe(texts))


class Summarize(Tokenizer):
    """From records to the written report. It chooses the aspects and finds the points."""

    def read(self, texts: Sequence[str]) -> None:
        with TemporaryDirectory() as folder:
            spacy_oposum.summarize([{"text": text} for text in texts], output=folder)


class Sentences(Tokenizer):
    def __init__(self, seeds: Seeds):
        super().__init__(seeds)
        self.nlp.add_pipe("sentencizer")
        self.seeds = seeds

    def sentences(self, texts: Sequence[str]) -> list[list[spacy.tokens.Span]]:
        return [list(doc.sents) for doc in self.nlp.pipe(texts)]

    def read(self, texts: Sequence[str]) -> None:
        self.judge([sentence for review in self.sentences(texts) for sentence in review])

    def answer(self, docs: Sequence[Doc]) -> Answers | None:
        return self.judge([span for doc in docs for span in doc.spans["edus"]])

    def judge(self, spans: Sequence[spacy.tokens.Span]) -> Answers | None:
        return None


class KeywordsAndVader(Sentences):
    def __init__(self, seeds: Seeds):
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        super().__init__(seeds)
        self.vader = SentimentIntensityAnalyzer()

    def judge(self, spans: Sequence[spacy.tokens.Span]) -> Answers:
        aspects = []
        for lemmas in map(content_lemmas, spans):
            votes = Counter({"general": 1e-9})
            for aspect, words in self.seeds.items():
                votes[aspect] += sum(words.get(lemma, 0) for lemma in lemmas)
            aspects.append(max(votes, key=votes.__getitem__))
        return aspects, [self.vader.polarity_scores(span.text)["compound"] for span in spans]


class MiniLmAndDistilBert(Sentences):
    """Nearest seed centroid, and SST-2. In float32, with batches sorted by length."""

    def __init__(self, seeds: Seeds):
        from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

        super().__init__(seeds)
        self.tokenizer = AutoTokenizer.from_pretrained(SST2)  # the two share a vocabulary
        self.encoder = AutoModel.from_pretrained(SENTENCE_ENCODER)
        self.classifier = AutoModelForSequenceClassification.from_pretrained(SST2)
        centres = [
            torch.tensor(list(words.values())) @ self.run(list(words))[0]
            for words in seeds.values()
        ]
        self.centres = torch.nn.functional.normalize(torch.stack(centres))

    @torch.inference_mode()
    def run(self, texts: Sequence[str]) -> tuple[torch.Tensor, torch.Tensor]:
        ids = self.tokenizer(list(texts), truncation=True, max_length=128)["input_ids"]
        order = np.argsort([len(row) for row in ids], kind="stable")
        vectors, polarities = torch.zeros(len(ids), 384), torch.zeros(len(ids))
        for _, alike in groupby(order.tolist(), key=lambda row: len(ids[row])):
            for rows in torch.tensor(list(alike)).split(64):
                batch = torch.tensor([ids[row] for row in rows])
                vectors[rows] = self.encoder(batch)[0].mean(1)
                polarities[rows] = 2 * self.classifier(batch)[0].softmax(1)[:, 1] - 1
        return torch.nn.functional.normalize(vectors), polarities

    def judge(self, spans: Sequence[spacy.tokens.Span]) -> Answers:
        vectors, polarities = self.run([span.text for span in spans])
        names = list(self.seeds)
        return [names[best] for best in (vectors @ self.centres.T).argmax(1)], polarities.tolist()


class LexRank(Sentences):
    """It compares all pairs of sentences, so it is given ten reviews at a time, as in OPOSUM."""

    def read(self, texts: Sequence[str]) -> None:
        reviews = [[span.text for span in review] for review in self.sentences(texts)]
        for start in range(0, len(reviews), 10):
            lexrank_summary(reviews[start : start + 10], 100)


class SentenceEncoder(Sentences):
    """The library as it comes, which only encodes each sentence."""

    def __init__(self, seeds: Seeds, *, name: str):
        from sentence_transformers import SentenceTransformer

        super().__init__(seeds)
        self.model = SentenceTransformer(f"sentence-transformers/{name}", device="cpu")

    def read(self, texts: Sequence[str]) -> None:
        self.model.encode([span.text for review in self.sentences(texts) for span in review])
