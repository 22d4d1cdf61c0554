"""The one loop that trains every torch model."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from sentiment_core.files import written_whole
from sentiment_core.models.classifier import Floats
from sentiment_core.models.engine import cut_windows
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.network import Network

_CHECKPOINT_SECONDS = 60


@dataclass(frozen=True)
class Examples:
    texts: Sequence[str]
    targets: Floats  # a probability for each label, so a teacher's doubt can be learnt too
    weights: Floats


@dataclass(frozen=True)
class LoopSettings:
    epochs: int
    learning_rate: float
    batch_size: int = 32
    seed: int = 0


def _similar_lengths(
    lengths: NDArray[np.intp], size: int, random: np.random.Generator
) -> list[NDArray[np.intp]]:
    """Shuffled batches whose rows are about as long as each other, so little is padding."""
    order = random.permutation(len(lengths))
    batches = []
    for start in range(0, len(order), size * 50):
        pool = order[start : start + size * 50]
        pool = pool[np.argsort(lengths[pool], kind="stable")]
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def fit(
    network: Network,
    examples: Examples,
    settings: LoopSettings,
    checkpoint: Path,
    on_step: Callable[[int, int, float], None],
) -> None:
    """Train in place, continuing from `checkpoint` where it exists."""
    hardware = best_hardware()
    network.to(hardware.device).train()
    for weight in network.parameters():
        if not weight.requires_grad:
            weight.data = weight.data.to(hardware.dtype)  # cast once, not at every step
    learning = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(learning, settings.learning_rate, fused=True)
    windows = cut_windows(network, examples.texts)
    targets = torch.tensor(examples.targets[windows.owners], dtype=torch.float32)
    weights = torch.tensor(examples.weights[windows.owners], dtype=torch.float32)
    random = np.random.default_rng(settings.seed)
    batches = [
        rows
        for _ in range(settings.epochs)
        for rows in _similar_lengths(windows.lengths, settings.batch_size, random)
    ]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
    saved_at = time.monotonic()
    warm_up = math.ceil(0.05 * len(batches))
    for step, rows in enumerate(batches[done:], done + 1):
        rate = min(step / warm_up, (len(batches) - step + 1) / (len(batches) - warm_up + 1))
        optimizer.param_groups[0]["lr"] = settings.learning_rate * rate
        with torch.autocast(hardware.device.type, torch.bfloat16, enabled=hardware.bf16):
            scores = network(*windows.padded(rows, hardware.device))
        losses = network.loss(scores.float(), targets[rows].to(hardware.device))
        loss = (losses * weights[rows].to(hardware.device)).mean()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        on_step(step, len(batches), loss.item())
        if time.monotonic() - saved_at > _CHECKPOINT_SECONDS or step == len(batches):
            state = {"weights": network.learned_weights(), "optimizer": optimizer.state_dict()}
            with written_whole(checkpoint) as draft:
                torch.save({**state, "step": step}, draft)
            saved_at = time.monotonic()
    network.eval()
