"""Starting vectors for word models: from the default encoder, or a GloVe or fastText file."""

import gzip
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sentiment_core.errors import LensError
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.models.classifier import Floats

_EXTRA_WORDS = 20_000  # common words that the training rows lack, so that new texts are understood


def from_encoder(words: Sequence[str], size: int) -> tuple[list[str], Floats]:
    """Each word as the encoder reads it alone, reduced to its `size` main directions."""
    from sentiment_core.models.encoder import frozen_encoder

    encoder, tokenizer = frozen_encoder(DEFAULT_ENCODER)
    own = sorted(tokenizer.get_vocab(), key=tokenizer.get_vocab().get)
    common = [word for word in own if word.isalpha() and word.isascii()][:_EXTRA_WORDS]
    vocabulary = list(dict.fromkeys([*words, *common]))
    vectors = encoder.embed(vocabulary)
    vectors -= vectors.mean(axis=0)
    directions = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, ::-1]
    return vocabulary, vectors @ directions[:, :size]


def from_file(words: Sequence[str], source: str) -> tuple[list[str], Floats]:
    """Lines of a word and its numbers, as in GloVe's .txt and fastText's .vec, maybe gzipped."""
    path, wanted, found = Path(source).expanduser(), set(words), dict[str, Floats]()
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="\n") as file:
            for number, line in enumerate(file):
                word, _, numbers = line.rstrip().partition(" ")
                word = word.lower()
                is_header = number == 0 and " " not in numbers
                if (
                    word not in found
                    and not is_header
                    and (word in wanted or number < _EXTRA_WORDS)
                ):
                    try:
                        found[word] = np.array(numbers.split(), dtype=float)
                    except ValueError:  # some large GloVe files have a few words with spaces
                        continue
        stacked = np.stack(list(found.values()))
    except OSError as error:
        raise LensError(
            f"Could not open the word vectors at {source}. Give encoder, random, or a file's path."
        ) from error
    except (ValueError, EOFError) as error:
        raise LensError(
            f"{path.name} does not hold word vectors as text. Use GloVe's .txt or fastText's .vec."
        ) from error
    if not wanted & set(found) or stacked.shape[1] < 2:
        raise LensError(f"{path.name} has vectors for none of your words. Check its language.")
    vocabulary, centre = list(dict.fromkeys([*words, *found])), stacked.mean(axis=0)
    return vocabulary, np.array([found.get(word, centre) - centre for word in vocabulary])
