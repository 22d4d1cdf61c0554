"""An LSTM with a TF-IDF gate, two multi-head attentions and adaptive fusion, each optional."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.kinds.lstm import pooled
from sentiment_core.models.network import Inside, numbered
from sentiment_core.models.settings import setting
from sentiment_core.models.word_network import WordNetwork, WordOptions


@dataclass(frozen=True)
class Options(WordOptions):
    heads: int = setting(4, "Attention heads", between=(1, 16))
    head_size: int = setting(24, "Units in a head", between=(2, 128))
    tfidf_gate: bool = setting(True, "TF-IDF gate")
    history_attention: bool = setting(True, "Attention over earlier states")
    output_attention: bool = setting(True, "Attention after the LSTM")
    fusion: bool = setting(True, "Adaptive fusion")


class AttentionLstm(WordNetwork):
    def build(self) -> None:
        options, size = self.options, self.sizes.vector
        units = options.heads * options.head_size
        self.lstm = nn.LSTM(size, units, batch_first=True)
        if options.tfidf_gate:
            self.gate = nn.Linear(1, size)
        if options.history_attention:
            self.history = nn.MultiheadAttention(units, options.heads, batch_first=True)
        if options.output_attention:
            self.query = nn.Parameter(torch.zeros(1, 1, units))
            self.summary = nn.MultiheadAttention(units, options.heads, batch_first=True)
        if options.fusion:
            self.statistics = nn.Linear(size, units)
            self.mix = nn.Linear(2 * units, units)
        if options.tfidf_gate or options.history_attention or options.output_attention:
            self.abilities = ("gradients", "inside")
        self.head = nn.Linear(units, self.sizes.labels)

    def tfidf(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Each word's weight in its text, scaled so that the text's average is 1."""
        counts = (ids[:, :, None] == ids[:, None, :]).sum(2)
        weights = (1 + counts.log()) * self.idf[ids] * mask
        return weights * mask.sum(1, keepdim=True) / weights.sum(1, keepdim=True)

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return self._read(vectors, ids, mask, None)

    def inside(self, ids: Tensor, mask: Tensor, labels: Sequence[str], label: int) -> Inside:
        views: dict[str, dict[str, Tensor]] = {}
        self._read(self.word_vectors(ids), ids, mask, views)
        last_first = dict(reversed(views.items()))
        nearest_the_answer = next(iter(last_first.values()))
        return Inside(torch.stack(list(nearest_the_answer.values())).mean(0), last_first)

    def _read(
        self, vectors: Tensor, ids: Tensor, mask: Tensor, views: dict[str, dict[str, Tensor]] | None
    ) -> Tensor:
        """Given `views`, it notes there what the gate and the heads did."""
        options, weights = self.options, self.tfidf(ids, mask)[..., None]
        gated = vectors

        def attend(title: str, layer: nn.Module, query: Tensor, **masks: Tensor) -> Tensor:
            found, heads = layer(
                query,
                states,
                states,
                need_weights=views is not None,
                average_attn_weights=False,
                **masks,
            )
            if views is not None:  # averaged over the positions that ask, leaving out padding
                asking = mask[:, None, : query.shape[1], None]
                views[title] = numbered("Head", (heads * asking).sum(2) / asking.sum(2))
            return torch.as_tensor(found)

        if options.tfidf_gate:
            gate = 2 * torch.sigmoid(self.gate(weights))
            gated = gate * vectors
            if views is not None:
                views["The TF-IDF gate: how far a word is turned up for being rare"] = {
                    "Gate": gate.mean(2)
                }
        states = self.lstm(gated)[0]
        if options.history_attention:
            # Padding comes last, so hiding the future hides it too.
            future = mask.new_ones(mask.shape[1], mask.shape[1]).triu(1)
            title = "Attention over earlier states: what later words look back at"
            states = states + attend(title, self.history, states, attn_mask=future)
        if options.output_attention:
            query, title = (
                self.query.expand(len(states), -1, -1),
                "Attention after the LSTM: what the answer is read from",
            )
            context = attend(title, self.summary, query, key_padding_mask=~mask)[:, 0]
        else:
            context = pooled(states, mask, "last")
        if not options.fusion:
            return context
        statistics = torch.tanh(self.statistics((vectors * weights).sum(1) / weights.sum(1)))
        share = torch.sigmoid(self.mix(torch.cat([context, statistics], dim=1)))
        return share * context + (1 - share) * statistics


prepare, restore = AttentionLstm.prepare, partial(AttentionLstm.restore, Options)
