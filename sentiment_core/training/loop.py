"""The one loop that trains every torch model."""

import math
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from sentiment_core.data.splits import Rows
from sentiment_core.errors import LensError, is_lack_of_memory
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.files import written_whole
from sentiment_core.models.classifier import Floats
from sentiment_core.models.engine import Windows, cut_windows, run_windows
from sentiment_core.models.hardware import best_hardware
from sentiment_core.models.network import Network
from sentiment_core.models.settings import LoopSettings
from sentiment_core.training.history import WATCHED_ROWS, History, Point, Watcher
from sentiment_core.training.optimizers import new_optimizer, scheduled, starting_rate

_CHECKPOINT_SECONDS = 15
_FEWEST_STEPS, _MOST_EPOCHS = 240, 40  # a small file needs more passes to take enough steps
_MOST_POINTS, _SPOT_CHECKS, _SPOT_ROWS = 400, 4, 128


@dataclass(frozen=True)
class Examples:
    texts: Sequence[str]
    targets: Floats  # a probability for each label, so a teacher's doubt can be learnt too
    weights: Floats


def planned_epochs(settings: LoopSettings, rows: int, usual: int) -> int:
    enough = math.ceil(_FEWEST_STEPS / math.ceil(rows / settings.batch_size))
    return settings.epochs or max(usual, min(enough, _MOST_EPOCHS))


def _similar_lengths(lengths: Rows, size: int, random: np.random.Generator) -> list[Rows]:
    """Shuffled batches whose rows are about as long as each other, so little is padding."""
    order = random.permutation(len(lengths))
    batches = []
    for start in range(0, len(order), size * 50):
        pool = order[start : start + size * 50]
        # A little noise, or a small file would get the same batches in every epoch.
        pool = pool[np.argsort(lengths[pool] * random.uniform(0.92, 1.08, len(pool)))]
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    return [batches[index] for index in random.permutation(len(batches))]


class Loop:
    """Trains a network in place, leaving it at its best epoch on the validation rows.

    Each step's randomness follows from the seed and the step's number, so a run that resumes from
    its checkpoint ends exactly where an unbroken one would.
    """

    def __init__(
        self,
        network: Network,
        examples: Examples,
        validation: Examples | None,
        settings: LoopSettings,
        seed: int,
    ) -> None:
        self.hardware = best_hardware()
        self.network, self.settings, self.seed = network.to(self.hardware.device), settings, seed
        self.half = self.hardware.training_dtype(network.large)
        for weight in network.parameters():
            if self.half and not weight.requires_grad:
                weight.data = weight.data.to(self.half)  # cast once, not at every step
        self.learning = [weight for weight in network.parameters() if weight.requires_grad]
        self.rate = starting_rate(settings, network.usual_rate)
        self.optimizer = new_optimizer(settings.optimizer, self.learning, self.rate)
        self.scaler = torch.GradScaler(network.device.type, enabled=self.half == torch.float16)
        self.examples, self.windows = examples, cut_windows(network, examples.texts)
        self.validation = validation
        if validation:
            self.whole_check = cut_windows(network, validation.texts)
            self.spot_check = cut_windows(network, validation.texts[:_SPOT_ROWS])
        epochs = planned_epochs(settings, len(self.windows.ids), network.usual_epochs)
        self.epoch_steps = math.ceil(len(self.windows.ids) / settings.batch_size)
        self.steps = epochs * self.epoch_steps
        self.history = History(
            device=str(replace(self.hardware, bf16=self.half == torch.bfloat16)),
            epochs=epochs,
            learning_rate=self.rate,
        )
        self.step = 0
        self.recent: list[tuple[float, float]] = []  # each batch's loss and accuracy, this epoch
        self.best: dict[str, Tensor] = {}
        self.best_loss = math.inf

    def run(self, checkpoint: Path, watcher: Watcher) -> History:
        if checkpoint.exists():
            self._resume(checkpoint)
        saved_at = time.monotonic()
        while self.step < self.steps and not self._has_stalled():
            epoch, done = divmod(self.step, self.epoch_steps)
            random = np.random.default_rng([self.seed, epoch])
            batches = _similar_lengths(self.windows.lengths, self.settings.batch_size, random)
            for rows in batches[done:]:
                try:
                    with self.hardware.repeatably():
                        self._learn_from(rows)
                except RuntimeError as error:
                    if not is_lack_of_memory(error):
                        raise
                    raise LensError(
                        "Training ran out of memory. Close other programs and try again, or train "
                        f"anew with a batch size under {len(rows)}."
                    ) from error
                self._record()
                if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    self._save(checkpoint)
                    saved_at = time.monotonic()
                watcher.learning(self.history)
                watcher.progress(self.step / self.steps)
        self._save(checkpoint)
        watcher.learning(self.history)
        self.network.load_state_dict(self.best, strict=False)
        self.network.eval()
        return self.history

    def scores(self, windows: Windows) -> Floats:
        self.network.eval()
        with self._mixed_precision(), self.hardware.repeatably():
            return run_windows(
                self.network, windows, self.network.device, self.hardware.batch_tokens
            )

    def _mixed_precision(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.network.device.type, self.half, enabled=self.half is not None)

    def _learn_from(self, rows: Rows) -> None:
        self.step += 1
        network, device, owners = self.network, self.network.device, self.windows.owners[rows]
        if not network.training or self.step == 1:
            network.train()
        self.hardware.seed(self.seed * 1_000_003 + self.step)
        rate = self.rate * scheduled(self.settings.schedule, self.step, self.steps)
        self.optimizer.param_groups[0]["lr"] = rate
        targets, weights = (
            torch.tensor(array[owners], dtype=torch.float32, device=device)
            for array in (self.examples.targets, self.examples.weights)
        )
        with self._mixed_precision():
            scores = network(*self.windows.padded(rows, device))
        losses = network.loss(scores.float(), targets)
        right = (scores.argmax(1) == targets.argmax(1)).float()
        self.recent.append((losses.mean().item(), right.mean().item()))
        self._check_for_divergence()
        torch.autograd.backward(self.scaler.scale((losses * weights).mean()))
        self.scaler.unscale_(self.optimizer)
        if self.settings.clip:
            torch.nn.utils.clip_grad_norm_(
                self.learning, self.settings.clip, foreach=self.network.device.type != "mps"
            )
        self.scaler.step(self.optimizer)
        self.scaler.update()
        self.optimizer.zero_grad()

    def _check_for_divergence(self) -> None:
        # Guessing blindly loses under 5, even with 100 labels.
        if not np.mean([loss for loss, _ in self.recent[-10:]]) < 100:
            raise LensError(
                f"Training diverged: the loss shot up at step {self.step}. Lower the learning rate "
                f"(it is {self.rate:g}), or set it to 0 to have one picked, and train anew."
            )

    def _record(self) -> None:
        history, epoch = self.history, self.step / self.epoch_steps
        stride = math.ceil(self.steps / _MOST_POINTS)
        within = self.step % self.epoch_steps
        if within % stride == 0:
            history.batches.append(Point(epoch, *np.mean(self.recent[-stride:], axis=0).tolist()))
        if self.validation and within % max(20, math.ceil(self.epoch_steps / _SPOT_CHECKS)) == 0:
            history.spot_checks.append(self._measured(self.scores(self.spot_check), epoch))
        if within:
            return
        history.training.append(Point(epoch, *np.mean(self.recent, axis=0).tolist()))
        self.recent = []
        if self.validation:
            scores = self.scores(self.whole_check)
            history.validation.append(self._measured(scores, epoch))
            self._judge(scores)

    def _judge(self, scores: Floats) -> None:
        """By the loss after calibration: accuracy is too noisy, and raw loss rises with mere
        overconfidence, which calibration will remove."""
        assert self.validation
        history, truth = self.history, self.validation.targets.argmax(axis=1)
        weights = self.validation.weights
        chances = fit_calibration(scores, truth, weights)(scores)
        history.answers.append([(int(r.argmax()), float(r.max())) for r in chances[:WATCHED_ROWS]])
        loss = -float(
            np.average(np.log(chances[np.arange(len(truth)), truth] + 1e-9), weights=weights)
        )
        if loss < self.best_loss:
            history.best_epoch, self.best_loss = len(history.validation), loss
            self.best = self.network.learned_weights()

    def _measured(self, scores: Floats, epoch: float) -> Point:
        assert self.validation
        targets = self.validation.targets[: len(scores)]
        loss = self.network.loss(torch.tensor(scores), torch.tensor(targets)).mean().item()
        return Point(epoch, loss, float((scores.argmax(1) == targets.argmax(1)).mean()))

    def _has_stalled(self) -> bool:
        waited = len(self.history.validation) - self.history.best_epoch
        # In a small file, a few epochs are too few steps to tell.
        return 0 < self.settings.patience <= waited and self.step >= _FEWEST_STEPS / 2

    def _save(self, checkpoint: Path) -> None:
        state = {
            "weights": self.network.learned_weights(),
            "optimizer": self.optimizer.state_dict(),
            "scaler": self.scaler.state_dict(),
            "history": asdict(self.history),
            "step": self.step,
            "recent": self.recent,
            "best": self.best,
            "best_loss": self.best_loss,
        }
        # Through memory, as torch's own writer hides a full disk behind a RuntimeError.
        torch.save(state, packed := BytesIO())
        with written_whole(checkpoint) as draft:
            draft.write_bytes(packed.getbuffer())

    def _resume(self, checkpoint: Path) -> None:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        self.network.load_state_dict(state["weights"], strict=False)
        self.optimizer.load_state_dict(state["optimizer"])
        self.scaler.load_state_dict(state["scaler"] or self.scaler.state_dict())
        self.history = History.of(state["history"])
        self.step, self.recent, self.best = state["step"], state["recent"], state["best"]
        self.best_loss = state["best_loss"]
