"""Feed the table reader or the model import damaged files, under a cap on memory and time.

python tests/fuzz.py tables|models FOLDER_OF_GOOD_FILES CASES [SEED]
"""

import io
import json
import random
import resource
import signal
import sys
import traceback
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors.numpy import load, save

from sentiment_core import LensError, load_model, read_table
from sentiment_core.evaluation.report import Report
from sentiment_core.models import shelf
from sentiment_core.models.library import model_entries
from sentiment_core.workflows.scoring import note_for
from sentiment_core.workspace import Workspace

MOST_BYTES, MOST_SECONDS = 2 * 2**30, 20
SCRAPS = [
    b'"',
    b",",
    b"\n",
    b"\r",
    b"\0",
    b"\t",
    b"[",
    b"{",
    b"\xff",
    b"9" * 12,
    b"-1",
    b"XFD1048576",
]
ODD_VALUES = [
    None,
    -1,
    0,
    10**9,
    1e308,
    float("nan"),
    "",
    "x",
    [],
    [[]],
    ["a", "a"],
    [1, 2],
    {},
    True,
]


def damaged_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.choice([1, 1, 2, 8])):
        start = chance.randrange(len(content) + 1)
        stop = start + chance.choice([0, 1, 1, 20, len(content)])
        scrap = chance.choice([*SCRAPS, b"", chance.randbytes(2), content[start:stop][:200]])
        content[start:stop] = scrap * chance.choice([1, 1, 1, 3, 3000])
    return bytes(content)


def damaged_value(value, chance):
    if not (isinstance(value, dict | list) and value and chance.random() < 0.9):
        return chance.choice(ODD_VALUES)
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.15:
        del value[place]
    else:
        value[place] = damaged_value(value[place], chance)
    return value


def damaged_weights(content, chance):
    arrays = load(content)
    name = chance.choice(sorted(arrays))
    old = np.atleast_1d(arrays[name])
    with np.errstate(all="ignore"):
        arrays[name] = chance.choice(
            [
                old[:0],
                old[:1],
                old.ravel(),
                old.T,
                np.zeros_like(old),
                old * np.nan,
                old[::-1],
                old[None],
            ]
        ).copy()
    return save(arrays)


def damaged(content, chance, name=""):
    if name.endswith(".json") and chance.random() < 0.9:
        return json.dumps(damaged_value(json.loads(content), chance)).encode()
    if name.endswith(".safetensors") and chance.random() < 0.9:
        return damaged_weights(content, chance)
    if name or not zipfile.is_zipfile(io.BytesIO(content)) or chance.random() < 0.15:
        return damaged_bytes(content, chance)
    good, packed = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    victim = chance.choice(good.namelist())
    with zipfile.ZipFile(packed, "w") as archive:
        for entry in good.namelist():
            whole = good.read(entry)
            archive.writestr(entry, damaged(whole, chance, entry) if entry == victim else whole)
    return packed.getvalue()


def use_table(content, suffix, folder):
    (path := folder / f"table{suffix}").write_bytes(content)
    table = read_table(path)
    assert table.text_column in table.frame
    table.labels()
    if table.date_column:
        table.dates()


def use_model(content, _suffix, folder):
    workspace = Workspace(folder)
    shelf.import_model(content, "m", workspace)
    model, texts = load_model("m", workspace), ["We saw the dog", "", "Un café très chaud " * 40]
    np.testing.assert_allclose(model.predict_proba(texts).sum(axis=1), 1, atol=1e-3)
    assert len({label.strip() for label in model.labels}) == len(model.labels)
    note_for(texts[-1], model)
    report = Report.of(model_entries(workspace)[-1].report)
    assert report.headline + report.context


def too_slow(*_):
    raise KeyboardInterrupt(f"over {MOST_SECONDS} seconds")


def main(kind, folder, cases, seed="0"):
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGALRM, too_slow)
    good, counts = sorted(Path(folder).iterdir()), {"used": 0, "refused": 0, "crashed": 0}
    for case in range(int(cases)):
        chance, path = random.Random(f"{seed} {case}"), good[case % len(good)]
        content = damaged(path.read_bytes(), chance)
        signal.alarm(MOST_SECONDS)
        try:
            with TemporaryDirectory() as scratch:
                (use_table if kind == "tables" else use_model)(content, path.suffix, Path(scratch))
            counts["used"] += 1
        except LensError:
            counts["refused"] += 1
        except BaseException:  # a panic in a Rust library is no Exception
            counts["crashed"] += 1
            print(f"case {case}, {path.name}: {traceback.format_exc(-2)}", file=sys.stderr)
    print(json.dumps(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
