"""An LSTM with a TF-IDF gate, two multi-head attentions and adaptive fusion, each optional."""

from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from sentiment_core.models.kinds.lstm import pooled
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
        self.head = nn.Linear(units, self.sizes.labels)

    def tfidf(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Each word's weight in its text, scaled so that the text's average is 1."""
        counts = (ids[:, :, None] == ids[:, None, :]).sum(2)
        weights = (1 + counts.log()) * self.idf[ids] * mask
        return weights * mask.sum(1, keepdim=True) / weights.sum(1, keepdim=True)

    def read(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        options, weights = self.options, self.tfidf(ids, mask)[..., None]
        gated = 2 * torch.sigmoid(self.gate(weights)) * vectors if options.tfidf_gate else vectors
        states = self.lstm(gated)[0]
        if options.history_attention:
            # Padding comes last, so hiding the future hides it too.
            future = mask.new_ones(mask.shape[1], mask.shape[1]).triu(1)
            states = states + self.history(states, states, states, None, False, future)[0]
        if options.output_attention:
            query = self.query.expand(len(states), -1, -1)
            context: Tensor = self.summary(query, states, states, ~mask, False)[0][:, 0]
        else:
            context = pooled(states, mask, "last")
        if not options.fusion:
            return context
        statistics = torch.tanh(self.statistics((vectors * weights).sum(1) / weights.sum(1)))
        share = torch.sigmoid(self.mix(torch.cat([context, statistics], dim=1)))
        return share * context + (1 - share) * statistics


prepare, restore = AttentionLstm.prepare, partial(AttentionLstm.restore, Options)
