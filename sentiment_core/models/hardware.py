"""The fastest device and number format that this computer has."""

import os
from dataclasses import dataclass

import torch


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
    return Hardware(torch.device(device), bf16 and not os.environ.get("SENTIMENT_LENS_FP32"))
