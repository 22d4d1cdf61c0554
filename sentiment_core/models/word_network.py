"""What the networks that read whole words share: a vocabulary, word vectors, and saving."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn

from sentiment_core.models import word_vectors
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.learner import Lesson
from sentiment_core.models.network import Network
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.models.settings import LoopSettings, setting
from sentiment_core.models.store import Parts, SavedModel
from sentiment_core.text import Span, is_word, lower_tokens, token_places

_RESERVED = ["<padding>", "<unknown>"]
_UNKNOWN = 1
_MOST_TUNED = 20_000
_SPREAD = 0.4  # of every number in a starting vector


@dataclass(frozen=True)
class WordOptions(LoopSettings):
    vectors: str = setting(
        "encoder",
        "Word vectors",
        "From the default encoder, at random, or the path of a GloVe or fastText text file.",
        suggestions=("encoder", "random"),
    )
    vector_size: int = setting(128, "Vector size", "A file sets its own.", between=(2, 384))
    words: int = setting(70_000, "Most words to know", between=(10, 1_000_000))
    tune_vectors: bool = setting(True, "Tune the word vectors")
    dropout: float = setting(0.3, "Dropout", between=(0, 0.9))


@dataclass(frozen=True)
class Sizes:
    labels: int
    vector: int
    tuned: int  # the commonest words, whose vectors training may move
    pace: float  # how fast they move: slowly if pretrained, or they soon memorise the rows


class _Dropout(nn.Dropout):
    """The same as torch's, whose way of drawing the mask is three times as slow on a processor."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return input
        return input * torch.rand_like(input).ge_(self.p).div_(1 - self.p)


class WordNetwork(Network):
    """A subclass makes its layers in `build`, and turns word vectors into one in `read`."""

    window = 400
    options: Any

    def __init__(self, options: WordOptions, vocabulary: Sequence[str], sizes: Sizes) -> None:
        super().__init__()
        self.options, self.vocabulary, self.sizes = options, vocabulary, sizes
        self._ids = {word: place for place, word in enumerate(vocabulary)}
        self.start = nn.Parameter(torch.zeros(len(vocabulary), sizes.vector), requires_grad=False)
        self.idf = nn.Parameter(torch.ones(len(vocabulary)), requires_grad=False)
        # Training moves a small table of shifts, so a step costs nothing for the other words.
        self.shift = nn.Embedding(sizes.tuned, sizes.vector, padding_idx=self.pad_id)
        nn.init.zeros_(self.shift.weight)
        self.dropout = _Dropout(options.dropout)
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        raise NotImplementedError

    def decide(self, features: Tensor) -> Tensor:
        scores: Tensor = self.get_submodule("head")(self.dropout(features))
        return scores

    def _reads(self, token: str) -> bool:
        """Punctuation that it never met is passed over, not read as an unknown word."""
        return token in self._ids or is_word(token)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return [
            [self._ids.get(token, _UNKNOWN) for token in lower_tokens(text) if self._reads(token)]
            for text in texts
        ]

    def token_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        pairs = (
            zip(lower_tokens(t), token_places(t, punctuation=True), strict=True) for t in texts
        )
        return [[span for token, span in each if self._reads(token)] for each in pairs]

    def input_vectors(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.word_vectors(ids)

    def from_vectors(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return self.decide(self.read(vectors, ids, mask))

    def word_vectors(self, ids: Tensor) -> Tensor:
        shifts: Tensor = self.shift(ids * (ids < self.sizes.tuned))
        return self.start[ids] + shifts * self.sizes.pace

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.read(self.dropout(self.word_vectors(ids)), ids, mask)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.decide(self.embed(ids, mask))

    @classmethod
    def prepare(cls, options: WordOptions, lesson: Lesson) -> Self:
        documents = [set(lower_tokens(text)) for text in lesson.texts_of(lesson.train)]
        counts = Counter(word for document in documents for word in document)
        words = sorted(counts, key=lambda word: (-counts[word], word))[: options.words]
        repeated = [word for word in words if counts[word] > 1]
        at_random = options.vectors.lower() == "random"
        if at_random:  # words seen once are left unknown, so that the unknown word is learnt too
            known = repeated or words
            vectors = np.random.default_rng(lesson.seed).normal(
                size=(len(known), options.vector_size)
            )
        elif options.vectors.lower() == "encoder":
            known, vectors = word_vectors.from_encoder(words, options.vector_size)
        else:
            known, vectors = word_vectors.from_file(words, options.vectors)
        known, vectors = known[: options.words], vectors[: options.words]
        tuned = min(len(repeated), _MOST_TUNED) if options.tune_vectors else 0
        vocabulary = [*_RESERVED, *known]
        sizes = Sizes(
            len(lesson.labels), vectors.shape[1], len(_RESERVED) + tuned, 1.0 if at_random else 0.3
        )
        network = cls(options, vocabulary, sizes)
        if len(known):
            scaled = torch.from_numpy(vectors * _SPREAD / vectors.std())
            network.start[len(_RESERVED) :] = scaled.half()  # as it will be saved
        frequencies = torch.tensor([counts[word] for word in vocabulary])
        network.idf.copy_(torch.log((1 + len(documents)) / (1 + frequencies)) + 1)
        return network

    def parts(self) -> Parts:
        state = {name: value.cpu() for name, value in self.state_dict().items()}
        # The shifts are added in, so that one table of vectors is saved and not two.
        every_word = torch.arange(len(self.vocabulary), device=self.device)
        state["start"] = self.word_vectors(every_word).detach().cpu().half()
        state["shift.weight"] = torch.zeros(1, self.sizes.vector)
        weights = {name: value.numpy() for name, value in state.items()}
        sizes = asdict(replace(self.sizes, tuned=1))
        # The path of a vector file is of no use elsewhere, and may name its owner.
        options = asdict(replace(self.options, vectors=""))
        return Parts({"options": options, "sizes": sizes}, weights, self.vocabulary)

    @classmethod
    def restore(cls, options: type[WordOptions], saved: SavedModel) -> NeuralClassifier:
        parts = saved.parts
        with torch.device("meta"):  # the sizes take no memory until the weights bear them out
            network = cls(
                options.of(parts.shape["options"]), parts.vocabulary, Sizes(**parts.shape["sizes"])
            )
        weights = {name: torch.tensor(array) for name, array in parts.weights.items()}
        network.load_state_dict(weights, assign=True)
        return NeuralClassifier(saved.info, network, best_hardware())
