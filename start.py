"""Set up Sentiment Lens on first use, then run it. Needs only Python's standard library.

python start.py          open the app
python start.py test     run the tests
python start.py ARGS     run `sentiment-lens ARGS`
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 15)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def set_up(target: str) -> None:
    """Install `target`, unless it was installed here since the dependencies last changed."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    state = hashlib.sha256(lists + os.fsencode(ROOT)).hexdigest()
    record = VENV / "installed.txt"
    installed = record.read_text().split() if PYTHON.exists() and record.exists() else []
    if f"{state}{target}" in installed:
        return
    too_old = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    outdated = PYTHON.exists() and subprocess.call([str(PYTHON), "-c", too_old])
    if outdated or not installed:
        say("Making a private Python environment in .venv ...")
        step(
            [sys.executable, "-m", "venv", *(["--clear"] if outdated else []), str(VENV)],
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
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Sentiment Lens needs Python 3.15 or later. Get it from python.org.")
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
