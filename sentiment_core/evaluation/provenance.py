"""What a result was made with, so that it can be made again."""

import platform
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from sentiment_core.wording import counted, listed

_LIBRARIES = ("sentiment-lens", "torch", "transformers", "scikit-learn")


def versions() -> dict[str, str]:
    found = {"Python": platform.python_version()}
    for name in _LIBRARIES:
        try:
            found[name] = version(name).partition("+")[0]
        except PackageNotFoundError:  # a bare checkout is not installed
            continue
    return found


def in_words(used: dict[str, str]) -> str:
    return listed([f"{name} {number}" for name, number in used.items()])


def computer() -> str:
    import torch

    from sentiment_core.models.hardware import best_hardware

    hardware = best_hardware()
    if hardware.device.type == "cuda":
        return torch.cuda.get_device_name()
    if hardware.device.type != "cpu":
        return str(hardware)
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    name = next(names, platform.processor() or platform.machine())
    return f"{name} {hardware}, {counted(torch.get_num_threads(), 'thread')}"
