"""The fastest device and number format that this computer has."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

_FULL_PRECISION = "SENTIMENT_LENS_FP32"
_GPU_GAIN, _BF16_GAIN = 7, 2.5


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    bf16: bool

    @property
    def dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.bf16 else torch.float32

    @property
    def batch_tokens(self) -> int:
        """A processor is fastest while a batch fits its cache; a GPU wants to be filled."""
        return 1536 if self.device.type == "cpu" else 16384

    def speed(self, large: bool) -> float:
        """Roughly, against two cores with bf16. Only large models gain from bf16 or a GPU."""
        if self.device.type != "cpu" and not large:
            return 1
        cores = min(os.cpu_count() or 2, 8) / 2
        speed = float(cores**0.7) if self.device.type == "cpu" else _GPU_GAIN
        return speed / (_BF16_GAIN if large and not self.bf16 else 1)

    def training_dtype(self, large: bool) -> torch.dtype | None:
        """The half-precision type to train in. A small network loses more time casting than it
        gains."""
        if not large or _FULL_PRECISION in os.environ:
            return None
        if self.bf16:
            return torch.bfloat16
        return torch.float16 if self.device.type == "cuda" else None

    def seed(self, seed: int) -> None:
        """torch.manual_seed also queues work for absent devices, which is slow at every step."""
        torch.default_generator.manual_seed(seed)
        if self.device.type != "cpu":
            torch.get_device_module(self.device).manual_seed(seed)

    @contextmanager
    def repeatably(self) -> Iterator[None]:
        """Some GPU kernels add in whatever order their threads finish, so that one seed would give
        many models."""
        if self.device.type != "cuda":
            yield
            return
        before = torch.get_deterministic_debug_mode()
        torch.set_deterministic_debug_mode(before or "warn")
        try:
            with sdpa_kernel(SDPBackend.MATH):  # that mode leaves fused attention as it is
                yield
        finally:
            torch.set_deterministic_debug_mode(before)

    def __str__(self) -> str:
        name = {"cuda": "NVIDIA GPU", "mps": "Apple GPU"}.get(self.device.type, "processor")
        return f"{name} (bf16)" if self.bf16 else name


def best_hardware() -> Hardware:
    if torch.cuda.is_available():
        device, bf16 = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    elif torch.backends.mps.is_available():
        device, bf16 = "mps", False  # torch cannot tell real bf16 from emulated on Apple's chips
    else:
        features = torch.cpu.get_capabilities()
        device, bf16 = "cpu", bool(features.get("avx512_bf16") or features.get("amx_bf16"))
    return Hardware(torch.device(device), bf16 and _FULL_PRECISION not in os.environ)
