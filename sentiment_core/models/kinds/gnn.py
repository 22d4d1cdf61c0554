"""Message passing over a text's word graph: a node for each word, an edge between neighbours."""

from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.settings import setting
from sentiment_core.models.word_network import WordNetwork, WordOptions


@dataclass(frozen=True)
class Options(WordOptions):
    layers: int = setting(2, "Rounds of messages", between=(1, 6))
    units: int = setting(96, "Units in a node", between=(4, 1024))
    reach: int = setting(
        2, "Reach", "Words this far apart, or nearer, are joined.", between=(1, 10)
    )


@dataclass(frozen=True)
class WordGraphs:
    node_of: Tensor  # for each word that is not padding; repeats of a word share a node
    text_of: Tensor  # for each node
    edges: Tensor


def word_graphs(ids: Tensor, mask: Tensor, reach: int) -> WordGraphs:
    stride = int(ids.max()) + 1
    keys = ids + stride * torch.arange(len(ids), device=ids.device)[:, None]
    nodes, node_of = torch.unique(keys[mask], return_inverse=True)
    grid = torch.zeros_like(ids).masked_scatter(mask, node_of)
    pairs = [
        torch.stack([grid[:, :-gap][mask[:, gap:]], grid[:, gap:][mask[:, gap:]]])
        for gap in range(1, reach + 1)
    ]
    edges = torch.cat(pairs, dim=1)
    return WordGraphs(node_of, nodes // stride, torch.cat([edges, edges.flip(0)], dim=1))


class GraphNetwork(WordNetwork):
    usual_rate = 1e-3
    abilities = ("gradients", "graph")

    def build(self) -> None:
        from torch_geometric.nn import BatchNorm, SAGEConv

        units = self.options.units
        inputs = [self.sizes.vector, *[units] * (self.options.layers - 1)]
        self.messages = nn.ModuleList(SAGEConv(size, units) for size in inputs)
        self.norms = nn.ModuleList(BatchNorm(units, allow_single_element=True) for _ in inputs)
        self.head = nn.Linear(2 * units, self.sizes.labels)

    def graphs(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> tuple[WordGraphs, Tensor]:
        """The texts' graphs, and their nodes' vectors."""
        from torch_geometric.utils import scatter

        graphs = word_graphs(ids, mask, self.options.reach)
        return graphs, scatter(vectors[mask], graphs.node_of, reduce="mean")

    def pass_messages(
        self, layers: nn.ModuleList, nodes: Tensor, edges: Tensor, text_of: Tensor
    ) -> Tensor:
        from torch_geometric.utils import scatter

        for layer, (messages, norm) in enumerate(zip(layers, self.norms, strict=True)):
            received = messages(self.dropout(nodes) if layer else nodes, edges)
            nodes = nn.functional.leaky_relu(norm(received))
        means = scatter(nodes, text_of, reduce="mean")
        # On a GPU, torch_geometric's own maximum warns at every run that a package is missing.
        largest = torch.zeros_like(means).scatter_reduce(
            0, text_of[:, None].expand_as(nodes), nodes, "amax", include_self=False
        )
        return torch.cat([means, largest], 1)

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        graphs, nodes = self.graphs(vectors, ids, mask)
        return self.pass_messages(self.messages, nodes, graphs.edges, graphs.text_of)


prepare, restore = GraphNetwork.prepare, partial(GraphNetwork.restore, Options)
