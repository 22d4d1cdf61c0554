"""Set up Sentiment Lens on first use, then run it. Needs only Python's standard library.

python start.py          open the app
python start.py test     run the tests
python start.py ARGS     run `sentiment-lens ARGS`
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSION = (ROOT / ".python-version").read_text().strip()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def is_right_version(python: list[str]) -> bool:
    said = subprocess.run([*python, "--version"], cwd=ROOT, capture_output=True, text=True)
    return said.stdout.startswith(f"Python {VERSION}.")


def right_python() -> list[str]:
    for python in ([sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"]):
        if shutil.which(python[0]) and is_right_version(python):
            return python
    sys.exit(f"Sentiment Lens needs Python {VERSION}. Install it from python.org, and try again.")


def set_up(target: str) -> None:
    """Install `target`, unless it was installed here since the dependencies last changed."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    state = hashlib.sha256(lists + os.fsencode(ROOT)).hexdigest()
    record = VENV / "installed.txt"
    installed = record.read_text().split() if PYTHON.exists() and record.exists() else []
    if f"{state}{target}" in installed:
        return
    outdated = PYTHON.exists() and not is_right_version([str(PYTHON)])
    if outdated or not installed:
        python = right_python()
        say("Making a private Python environment in .venv ...")
        step(
            [*python, "-m", "venv", *(["--clear"] if outdated else []), str(VENV)],
            "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.",
        )
    say("Installing the libraries. This happens once, and takes a few minutes ...")
    step(
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target],
        "The installation failed; the reason is above. Check your connection and try again.",
    )
    record.write_text(f"{state}.\n{state}{target}\n")
    say("Installed.")


def step(command: list[str], failure: str) -> None:
    """Run a command, showing what it fetches and its errors, but not its every thought."""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        lines = []
        for line in process.stdout or ():
            lines.append(line)
            if line.startswith(("Collecting", "Installing collected")):
                say(f"  {line.split(' (from')[0].split(':')[0].strip()}")
    if process.returncode:
        say("".join(lines[-25:]))
        sys.exit(failure)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        set_up(".[test]" if testing else ".")
        if testing:
            say("Running the tests ...")
            return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
        command = [str(PYTHON), "-m", "sentiment_core", *arguments]
        if os.name != "nt":
            os.execv(PYTHON, command)  # so that stopping this process stops the app
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
