"""A Hugging Face encoder with a classification head, and optionally a LoRA adapter."""

import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import torch
from torch import Tensor, nn

from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.models.classifier import ModelInfo
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.hub import load_pretrained
from sentiment_core.models.network import Inside, Network, masked_mean, numbered
from sentiment_core.models.neural import NeuralClassifier
from sentiment_core.models.store import Parts
from sentiment_core.text import Span

LONGEST_WINDOW = 512  # attention's cost grows with the square of the window


@dataclass(frozen=True)
class TransformerShape:
    encoder: str = DEFAULT_ENCODER
    lora_rank: int = 16
    window: int = 254
    pooling: str = "first"  # the encoder's own head; or "mean", a linear layer on the average token
    layers: int = 0  # 0 keeps them all
    plain_layers: int = 0  # the lowest get no adapter, so training need not go back through them


class Transformer(Network):
    large = True
    usual_epochs = 3

    def __init__(self, model: Any, tokenizer: Any, shape: TransformerShape) -> None:
        super().__init__()
        self.shape = shape
        self.model = model
        self.tokenizer = tokenizer
        self._tokenizing = threading.Lock()  # a fast tokenizer cannot be shared between threads
        framed = tokenizer("a", return_special_tokens_mask=True)
        ids, special = framed["input_ids"], framed["special_tokens_mask"]
        self.opening = ids[: special.index(0)]
        self.closing = ids[len(ids) - special[::-1].index(0) :]
        # RoBERTa keeps two positions for itself; models with no limit report none, or -1.
        positions = getattr(model.config, "max_position_embeddings", 0) - 2
        limit = min(tokenizer.model_max_length, positions if positions > 0 else LONGEST_WINDOW)
        self.window = min(shape.window, limit - len(self.opening) - len(self.closing))
        if getattr(model.config, "pad_token_id", None) is None:
            model.config.pad_token_id = tokenizer.pad_token_id or tokenizer.eos_token_id or 0
        self.pad_id = model.config.pad_token_id
        # Reading inside needs each token's place, and an encoder that takes vectors for ids.
        traceable = tokenizer.is_fast and not getattr(model.config, "is_encoder_decoder", False)
        self.abilities = ("gradients", "inside") if traceable else ()
        if shape.pooling == "mean":
            self.head = nn.Linear(model.config.hidden_size, model.config.num_labels)
        elif pooled_from := _last_mixing_of_positions(model):
            pooled_from.register_forward_pre_hook(_first_position_only)

    def _encoded(self, texts: Sequence[str], spans: bool) -> list[list[Any]]:
        with self._tokenizing:
            found = self.tokenizer(
                # The tokenizer refuses the half characters that broken exports can hold.
                [text.encode(errors="replace").decode() for text in texts],
                add_special_tokens=False,
                split_special_tokens=True,
                return_attention_mask=False,
                return_token_type_ids=False,
                return_offsets_mapping=spans,
                verbose=False,
            )
        return list(found["offset_mapping" if spans else "input_ids"])

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return self._encoded(texts, spans=False)

    def token_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        return self._encoded(texts, spans=True)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self._scores(mask, input_ids=ids)

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self._pooled(mask, input_ids=ids)

    def input_vectors(self, ids: Tensor, mask: Tensor) -> Tensor:
        vectors: Tensor = self.model.get_input_embeddings()(ids)
        return vectors

    def from_vectors(self, vectors: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return self._scores(mask, inputs_embeds=vectors.to(self.model.dtype))

    def _scores(self, mask: Tensor, **inputs: Tensor) -> Tensor:
        if self.shape.pooling == "mean":
            scores: Tensor = self.head(self._pooled(mask, **inputs))
        else:
            scores = self.model(**inputs, attention_mask=mask.long()).logits
        return scores

    def _pooled(self, mask: Tensor, **inputs: Tensor) -> Tensor:
        states: Tensor = self.model.base_model(**inputs, attention_mask=mask.long())[0]
        return masked_mean(states.float(), mask[:, : states.shape[1]])

    def inside(self, ids: Tensor, mask: Tensor, labels: Sequence[str], label: int) -> Inside:
        """The attention that each token gets from the positions that the answer is read from."""
        from_first = self.shape.pooling == "first" and bool(self.opening)
        layers = []
        for row, real in zip(ids, mask, strict=True):  # one at a time, as the maps are large
            maps = self.model.base_model(
                input_ids=row[None], attention_mask=real[None].long(), output_attentions=True
            ).attentions
            asking = slice(1 if from_first else int(real.sum()))
            layers.append(torch.stack([each[0, :, asking].float().mean(1) for each in maps]))
        weights = torch.stack(layers)  # window, layer, head, token
        views = {
            "Each head of the last layer": numbered("Head", weights[:, -1]),
            "Each layer of the model, with its heads averaged": numbered("Layer", weights.mean(2)),
        }
        return Inside(weights[:, -1].mean(1), views)

    def to_precision(self, dtype: torch.dtype) -> None:
        # Our head stays exact: one fitted on a frozen encoder has large weights that nearly cancel.
        self.model.to(dtype)

    def parts(self) -> Parts:
        weights = {name: value.half().numpy() for name, value in self.learned_weights().items()}
        return Parts(asdict(self.shape), weights)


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


def _built(shape: TransformerShape, label_count: int) -> Transformer:
    options: dict[str, Any] = {"num_labels": label_count, "ignore_mismatched_sizes": True}
    model, tokenizer, _ = load_pretrained(shape.encoder, **options)
    if shape.layers:
        for name, module in list(model.named_modules()):
            if isinstance(module, nn.ModuleList) and len(module) == model.config.num_hidden_layers:
                model.set_submodule(name, module[: shape.layers])
    return Transformer(model, tokenizer, shape)


def new_transformer(shape: TransformerShape, label_count: int) -> Transformer:
    """An encoder ready to train: its adapter and head, or with no adapter all of it."""
    from peft import LoraConfig, inject_adapter_in_model

    network = _built(shape, label_count)
    model, rank = network.model, shape.lora_rank
    # Dropout is slow on a processor, and a few epochs do not need it.
    for module in model.modules():
        if isinstance(module, nn.Dropout):
            module.p = 0.0
    wide = model.config.hidden_size > 512
    network.usual_rate = (1e-3 if rank else 1e-4) * (0.4 if wide else 1)
    if not rank:
        return network
    body = f"{model.base_model_prefix}."
    linear = [
        name
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and name.startswith(body) and "pooler" not in name
    ]
    plain = tuple(f".{layer}." for layer in range(shape.plain_layers))
    linear = [name for name in linear if not any(place in name for place in plain)]
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=linear), model)
    for name, weight in model.named_parameters():
        if shape.pooling == "first" and ("pooler" in name or not name.startswith(body)):
            weight.requires_grad = True
    return network


def trained_transformer(parts: Parts, label_count: int) -> Transformer:
    """The encoder with its adapter merged in, so that scoring pays nothing for it."""
    network = _built(TransformerShape(**parts.shape), label_count)
    learned = {name: torch.tensor(array).float() for name, array in parts.weights.items()}
    state = network.state_dict()
    with torch.no_grad():
        for name, weight in learned.items():
            layer, is_adapter, _rest = name.partition(".lora_A.")
            if is_adapter:
                up = learned[name.replace("lora_A", "lora_B")]
                state[f"{layer}.weight"].addmm_(up, weight)
            elif ".lora_B." not in name:
                state[name].copy_(weight)
    return network


def frozen_encoder(encoder: str, layers: int = 0) -> tuple[NeuralClassifier, Any]:
    """An encoder for its `embed` alone, and its tokenizer."""
    network = _built(TransformerShape(encoder, 0, pooling="mean", layers=layers), 2)
    info = ModelInfo(encoder, "encoder", [])
    return NeuralClassifier(info, network, best_hardware()), network.tokenizer
