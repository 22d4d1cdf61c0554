"""Optimizers, and how their learning rate changes."""

import math

import torch
from torch import nn

from sentiment_core.models.settings import LoopSettings

# Each optimizer's usual rate, as a multiple of Adam's.
_RATES = {"sgd": 50, "rmsprop": 0.7, "adagrad": 15, "adam": 1, "adamw": 1}
_WARM_UP = 0.05


def starting_rate(settings: LoopSettings, adams: float) -> float:
    return settings.learning_rate or adams * _RATES[settings.optimizer]


def new_optimizer(name: str, weights: list[nn.Parameter], rate: float) -> torch.optim.Optimizer:
    match name:
        case "sgd":
            return torch.optim.SGD(weights, rate, momentum=0.9)
        case "rmsprop":
            return torch.optim.RMSprop(weights, rate)
        case "adagrad":
            return torch.optim.Adagrad(weights, rate)
        case "adam":
            return torch.optim.Adam(weights, rate, fused=True)
    return torch.optim.AdamW(weights, rate, fused=True)


def scheduled(schedule: str, step: int, steps: int) -> float:
    """The share of the starting rate at `step`, counted from 1."""
    warm_up = math.ceil(_WARM_UP * steps)
    if step <= warm_up:
        return step / warm_up
    done = (step - warm_up) / (steps - warm_up + 1)
    return {
        "linear": 1 - done,
        "cosine": (1 + math.cos(math.pi * done)) / 2,
        "step": 1.0 if done < 2 / 3 else 0.1,
        "constant": 1.0,
    }[schedule]
