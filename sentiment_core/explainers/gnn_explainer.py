"""GNNExplainer: the few nodes and edges of the word graph that are enough to keep an answer."""

import copy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.explain import Explainer, GNNExplainer

from sentiment_core.explainers.alignment import NO_WORD
from sentiment_core.explainers.explanation import Details, Edge
from sentiment_core.explainers.question import Attribution, Question
from sentiment_core.explainers.tokens import Tokens
from sentiment_core.models.kinds.gnn import GraphNetwork, WordGraphs

_EPOCHS = 60
# What keeping a node or an edge costs. The usual pull towards 0 or 1 is off, as it makes ties.
_COSTS = {"node_feat_size": 1.0, "edge_size": 0.3, "node_feat_ent": 0.0, "edge_ent": 0.0}


class _FromEvenMasks(GNNExplainer):  # type: ignore[misc]
    """Masks start even and not at random, so that no word has a head start and runs repeat."""

    def _initialize_masks(self, x: Tensor, edge_index: Tensor) -> None:
        self.node_mask = nn.Parameter(torch.zeros(len(x), 1))
        self.edge_mask = (
            nn.Parameter(torch.zeros(edge_index.shape[1])) if edge_index.numel() else None
        )


class _Masked(nn.Module):
    """With message layers of its own, as the explainer writes its masks into them."""

    def __init__(self, network: GraphNetwork, tokens: Tokens, graphs: WordGraphs) -> None:
        super().__init__()
        self.messages = copy.deepcopy(network.messages)
        self._rest = (network, tokens, graphs)

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        network, tokens, graphs = self._rest
        features = network.pass_messages(self.messages, x, edge_index, graphs.text_of)
        return tokens.calibrated(network.decide(features))


def attribute(question: Question) -> Attribution:
    tokens = Tokens.of(question.perturber)
    network = tokens.network
    assert isinstance(network, GraphNetwork)
    graphs, nodes = network.graphs(network.word_vectors(tokens.ids), tokens.ids, tokens.mask)
    found: Any = Explainer(
        _Masked(network, tokens, graphs),
        _FromEvenMasks(question.samples or _EPOCHS, lr=0.05, edge_reduction="mean", **_COSTS),
        explanation_type="phenomenon",
        node_mask_type="object",
        edge_mask_type="object" if graphs.edges.numel() else None,
        model_config={
            "mode": "multiclass_classification",
            "task_level": "graph",
            "return_type": "raw",
        },
    )(nodes, graphs.edges, target=torch.tensor([question.label]))
    word_of, node_of = tokens.word_of[tokens.mask].numpy(), graphs.node_of.numpy()
    words = word_of != NO_WORD
    scores = np.zeros(tokens.word_count)
    np.maximum.at(scores, word_of[words], found.node_mask[:, 0].numpy()[node_of[words]])
    first_word = dict(
        zip(node_of[words][::-1].tolist(), word_of[words][::-1].tolist(), strict=True)
    )
    edges: dict[tuple[int, int], float] = {}
    weights = found.edge_mask.tolist() if graphs.edges.numel() else []
    for (source, target), weight in zip(graphs.edges.T.tolist(), weights, strict=True):
        first, second = sorted(first_word.get(node, NO_WORD) for node in (source, target))
        if NO_WORD < first < second:
            edges[first, second] = max(weight, edges.get((first, second), 0))
    return Attribution(scores, Details(edges=[Edge(*pair, w) for pair, w in sorted(edges.items())]))
