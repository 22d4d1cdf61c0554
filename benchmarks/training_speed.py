"""One epoch on `disaster`, against a plain padded loop and against Hugging Face's Trainer."""

import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers
from common import announce_hardware, corpus, timed
from torch import nn

from sentiment_core.models.encoder import DEFAULT_ENCODER
from sentiment_core.models.engine import cut_windows
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.kinds import bilstm, transformer
from sentiment_core.models.learner import Lesson
from sentiment_core.training.history import Watcher
from sentiment_core.training.loop import Examples, Loop

rows, test = corpus("disaster", "train"), corpus("disaster", "test")
labels, texts = sorted(rows["label"].unique()), rows["text"].tolist()
truth, test_truth = (part["label"].map(labels.index).to_numpy() for part in (rows, test))
lesson = Lesson(texts, np.arange(len(texts)), labels, 0)
device = best_hardware().device


def ours(kind):
    torch.manual_seed(0)
    options = kind.Options(epochs=1)
    network = kind.prepare(options, lesson)
    loop = Loop(network, Examples(texts, np.eye(2)[truth], np.ones(len(texts))), None, options, 0)
    with tempfile.TemporaryDirectory() as folder:
        seconds, _ = timed(lambda: loop.run(Path(folder, "checkpoint"), Watcher()))
    answers = loop.scores(cut_windows(network, test["text"].tolist())).argmax(axis=1)
    return seconds, (answers == test_truth).mean(), network


def plain_bilstm(like, length=0):
    """The same sizes and training words, padded to `length` or to the longest text."""
    tokens = [torch.tensor(ids or [0]) for ids in like.tokenize(texts)]
    ids = nn.utils.rnn.pad_sequence(tokens, batch_first=True)
    ids = nn.functional.pad(ids, (0, max(0, length - ids.shape[1]))).to(device)
    embedding = nn.Embedding(int(ids.max()) + 1, like.sizes.vector)
    lstm = nn.LSTM(like.sizes.vector, like.options.units, batch_first=True, bidirectional=True)
    head = nn.Sequential(nn.Dropout(0.5), nn.Linear(2 * like.options.units, 2))
    weights = list(nn.ModuleList([embedding, lstm, head]).to(device).parameters())
    optimizer, targets = torch.optim.Adam(weights), torch.tensor(truth, device=device)

    def epoch():
        for batch in torch.randperm(len(ids), device=device).split(32):
            scores = head(lstm(embedding(ids[batch]))[0].max(1).values)
            nn.functional.cross_entropy(scores, targets[batch]).backward()
            nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            optimizer.zero_grad()
        return scores.tolist()  # waits for a GPU to finish

    return timed(epoch)[0]


def stock_trainer():
    tokenizer = transformers.AutoTokenizer.from_pretrained(DEFAULT_ENCODER)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        DEFAULT_ENCODER, dtype=torch.float32
    )
    train_set, test_set = (
        [{**tokenizer(text), "label": label} for text, label in zip(part["text"], y, strict=True)]
        for part, y in ((rows, truth.tolist()), (test, test_truth.tolist()))
    )
    with tempfile.TemporaryDirectory() as folder:
        arguments = transformers.TrainingArguments(folder, num_train_epochs=1, disable_tqdm=True)
        trainer = transformers.Trainer(
            model, arguments, train_dataset=train_set, processing_class=tokenizer
        )
        seconds, _ = timed(trainer.train)
        return seconds, (trainer.predict(test_set).predictions.argmax(axis=1) == test_truth).mean()


announce_hardware()
rounds = []
for _ in range(3):
    seconds, _, network = ours(bilstm)
    rounds.append((seconds, plain_bilstm(network), plain_bilstm(network, length=100)))
seconds, *plain = np.median(rounds, axis=0)
for padding, theirs in zip(("the longest text", "100 words"), plain, strict=True):
    print(
        f"bilstm: ours {seconds:.2f} s, padded to {padding} {theirs:.2f} s, {theirs / seconds:.1f}x"
    )
# A GPU loads its kernels in the first round, and is quick enough for three.
rounds = [
    (*ours(transformer)[:2], *stock_trainer()) for _ in range(1 if device.type == "cpu" else 3)
]
seconds, accuracy, stock, stock_accuracy = np.median(rounds, axis=0)
print(
    f"transformer: ours {seconds:.1f} s ({accuracy:.1%}), "
    f"Trainer {stock:.1f} s ({stock_accuracy:.1%}), {stock / seconds:.1f}x"
)
