"""Our own maths against the plain forms in the papers and libraries."""

import numpy as np
import torch
from labelled import labelled_frame
from sklearn.ensemble import RandomForestClassifier
from torch import nn

from sentiment_core.models.kinds import (
    attention_lstm,
    bilstm,
    capsnet,
    fasttext,
    gnn,
    random_forest,
)
from sentiment_core.models.learner import Lesson
from sentiment_core.models.tfidf import learn_tfidf

FRAME = labelled_frame(60)
LESSON = Lesson(FRAME["text"].tolist(), np.arange(60), ["a", "b", "c"], 0)
IDS = torch.tensor([[2, 3, 4, 2, 5], [6, 7, 0, 0, 0]])
MASK = IDS > 0


def network(kind, **settings):
    torch.manual_seed(0)
    return kind.prepare(kind.Options(vectors="random", vector_size=8, **settings), LESSON).eval()


def test_the_bilstm_equals_torchs_own_on_packed_rows():
    ours, theirs = (
        network(bilstm, layers=2, units=5, pooling="last"),
        nn.LSTM(8, 5, 2, bidirectional=True),
    )
    for suffix, layers in (("", ours.forwards), ("_reverse", ours.backwards)):
        for depth, layer in enumerate(layers):
            weights = {f"{name[:-1]}{depth}{suffix}": w for name, w in layer.state_dict().items()}
            theirs.load_state_dict(weights, strict=False)
    packed = nn.utils.rnn.pack_padded_sequence(ours.word_vectors(IDS), [5, 2], batch_first=True)
    final = theirs(packed)[1][0]
    torch.testing.assert_close(ours.embed(IDS, MASK), torch.cat([final[-2], final[-1]], dim=1))


def test_routing_equals_the_form_that_stores_every_vote():
    net, ids = network(capsnet, capsules=2), IDS[:1]
    phrases = net.convolution(net.word_vectors(ids).transpose(1, 2)).relu()[0].T
    primary = capsnet.squash(net.primary(phrases).reshape(5, 2, 8))
    votes = torch.einsum("wci,clio->wclo", primary, net.transform).reshape(10, 3, 16)
    logits = torch.zeros(10, 3)
    for _ in range(3):
        labels = capsnet.squash((logits.softmax(1)[..., None] * votes).sum(0) * 1.5 / 5**0.5)
        logits = logits + (votes * labels).sum(2)
    torch.testing.assert_close(net(ids, ids > 0)[0], labels.norm(dim=1))


def test_the_margin_and_hinge_losses():
    scores, targets = torch.tensor([[0.5, 0.3, 0.1]]), torch.eye(3)[:1]
    torch.testing.assert_close(network(capsnet).loss(scores, targets), torch.tensor([0.16 + 0.02]))
    hinge = network(fasttext).loss(torch.cat([scores, scores * 10]), targets.repeat(2, 1))
    torch.testing.assert_close(hinge, torch.tensor([0.8, 0.0]))


def test_a_word_graph_joins_neighbours_and_shares_repeats():
    graphs = gnn.word_graphs(IDS, MASK, reach=1)
    assert graphs.node_of.tolist() == [0, 1, 2, 0, 3, 4, 5]
    assert graphs.text_of.tolist() == [0, 0, 0, 0, 1, 1]
    edges = {frozenset(edge) for edge in graphs.edges.T.tolist()}
    assert edges == set(map(frozenset, [(0, 1), (1, 2), (2, 0), (0, 3), (4, 5)]))


def test_every_part_of_the_attention_lstm_is_used():
    net = network(attention_lstm)
    net(IDS, MASK).square().sum().backward()
    assert all(w.grad.abs().sum() > 0 for w in net.parameters() if w.requires_grad)
    bare = network(
        attention_lstm,
        tfidf_gate=False,
        history_attention=False,
        output_attention=False,
        fusion=False,
    )
    assert {name for name, _ in bare.named_children()} == {"shift", "dropout", "lstm", "head"}


def test_the_forests_arrays_vote_as_scikit_learns_trees_do():
    _, features = learn_tfidf(LESSON.texts, 100)
    forest = RandomForestClassifier(15, random_state=0).fit(features[:40], np.arange(40) % 3)
    votes = np.exp(random_forest._votes(random_forest._as_arrays(forest), features, 3)) - 0.02 / 3
    np.testing.assert_allclose(votes, forest.predict_proba(features), atol=1e-9)
