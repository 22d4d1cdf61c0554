"""A Hugging Face encoder with a classification head, and optionally a LoRA adapter."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.hub import load_pretrained
from sentiment_core.models.network import Network
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.models.store import SavedModel

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_LONGEST_WINDOW = 512  # attention's cost grows with the square of the window


@dataclass(frozen=True)
class TransformerShape:
    encoder: str = DEFAULT_ENCODER
    lora_rank: int = 16
    window: int = 254


class Transformer(Network):
    def __init__(self, model: Any, tokenizer: Any, window: int = _LONGEST_WINDOW) -> None:
        super().__init__()
        self.model = model
        self.tokenizer = tokenizer
        self._tokenizing = threading.Lock()  # a fast tokenizer cannot be shared between threads
        framed = tokenizer("a", return_special_tokens_mask=True)
        ids, special = framed["input_ids"], framed["special_tokens_mask"]
        self.opening = ids[: special.index(0)]
        self.closing = ids[len(ids) - special[::-1].index(0) :]
        # RoBERTa keeps two positions for itself; models with no limit report none, or -1.
        positions = getattr(model.config, "max_position_embeddings", 0) - 2
        limit = min(tokenizer.model_max_length, positions if positions > 0 else _LONGEST_WINDOW)
        self.window = min(window, limit - len(self.opening) - len(self.closing))
        if getattr(model.config, "pad_token_id", None) is None:
            model.config.pad_token_id = tokenizer.pad_token_id or tokenizer.eos_token_id or 0
        self.pad_id = model.config.pad_token_id
        if pooled_from := _last_mixing_of_positions(model):
            pooled_from.register_forward_pre_hook(_first_position_only)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        with self._tokenizing:
            ids: list[list[int]] = self.tokenizer(
                # The tokenizer refuses the half characters that broken exports can hold.
                [text.encode(errors="replace").decode() for text in texts],
                add_special_tokens=False,
                split_special_tokens=True,
                return_attention_mask=False,
                return_token_type_ids=False,
                verbose=False,
            )["input_ids"]
        return ids

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        scores: Tensor = self.model(input_ids=ids, attention_mask=mask.long()).logits
        return scores

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.model.base_model(input_ids=ids, attention_mask=mask.long())[0]
        kept = mask[:, : states.shape[1], None]
        return (states * kept).sum(1) / kept.sum(1)


def _last_mixing_of_positions(model: Any) -> nn.Module | None:
    """Where known heads stop needing any position but the first, which saves most of a layer."""
    module: nn.Module | None = None
    if model.config.model_type in {"bert", "roberta", "xlm-roberta"}:
        module = model.base_model.encoder.layer[-1].attention.output
    elif model.config.model_type == "distilbert":
        module = model.base_model.transformer.layer[-1].sa_layer_norm
    return module


def _first_position_only(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    return tuple(states[:, :1] for states in inputs)


def new_transformer(shape: TransformerShape, label_count: int) -> Transformer:
    """An encoder ready to train: only the adapter and the head will change."""
    from peft import LoraConfig, inject_adapter_in_model

    model, tokenizer, _ = load_pretrained(shape.encoder, num_labels=label_count)
    network = Transformer(model, tokenizer, shape.window)
    body = f"{model.base_model_prefix}."
    linear = [
        name
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and name.startswith(body) and "pooler" not in name
    ]
    rank = shape.lora_rank
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=linear), model)
    for name, weight in model.named_parameters():
        if "pooler" in name or not name.startswith(body):
            weight.requires_grad = True
    # The adapter is too small to need dropout, which is slow on a processor.
    for module in model.modules():
        if isinstance(module, nn.Dropout):
            module.p = 0.0
    return network


def trained_transformer(
    shape: TransformerShape, label_count: int, learned: dict[str, Tensor]
) -> Transformer:
    """The encoder with its adapter merged in, so that scoring pays nothing for it."""
    model, tokenizer, _ = load_pretrained(shape.encoder, num_labels=label_count)
    network = Transformer(model, tokenizer, shape.window)
    with torch.no_grad():
        for name, weight in learned.items():
            layer, is_adapter, _rest = name.partition(".lora_A.")
            if is_adapter:
                up = learned[name.replace("lora_A", "lora_B")]
                network.get_parameter(f"{layer}.weight").addmm_(up.float(), weight.float())
            elif ".lora_B." not in name:
                network.get_parameter(name).copy_(weight)
    return network


def restore(saved: SavedModel) -> NeuralClassifier:
    learned = {name: torch.from_numpy(array) for name, array in saved.weights.items()}
    network = trained_transformer(TransformerShape(**saved.shape), len(saved.info.labels), learned)
    return NeuralClassifier(saved.info, network, best_hardware())
