import os

import pandas as pd
import pytest

from sentiment_core import load_model, read_table
from sentiment_core.cli.main import main
from sentiment_core.errors import DownloadError
from sentiment_core.files import ASSETS
from sentiment_core.models.starters import STARTERS

OFFLINE = ["--model", "sentiment-offline"]
large = pytest.mark.skipif(
    "SENTIMENT_LENS_TEST_LARGE" not in os.environ, reason="downloads over 1 GB"
)


@pytest.fixture
def downloaded(missing):
    def load(name):
        try:
            return load_model(name)
        except DownloadError:
            missing(f"the encoder of {name} could not be downloaded")

    return load


def test_emotion_and_sarcasm_are_added_and_change_no_answer(downloaded, saved, tmp_path):
    downloaded("emotion")
    texts = [
        "Oh great, another update that logs me out. Just what I always wanted.",
        "I am terrified that someone has got into my account.",
        "Thank you so much, the cake was lovely!",
        "",
    ]
    source = str(saved(pd.DataFrame({"id": range(4), "comment": texts}).to_csv(index=False)))
    plain, more = tmp_path / "plain.csv", tmp_path / "more.csv"
    assert main(["score", source, "-o", str(plain), *OFFLINE]) == 0
    assert main(["score", source, "-o", str(more), "--emotion", "--sarcasm", *OFFLINE]) == 0
    added = read_table(more).frame
    assert added.iloc[:, :-2].equals(read_table(plain).frame)
    assert added["emotion"].tolist()[1:] == ["fear", "joy", ""]
    assert added["sarcasm"].tolist() == ["possibly", "", "", ""]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        pytest.param(
            "sentiment-accurate", ["We won't be back.", "I licked the plate clean!"], marks=large
        ),
        pytest.param(
            "sentiment-multilingual",
            ["Die Lieferung war kaputt", "料理がとても美味しかった"],
            marks=large,
        ),
    ],
)
def test_the_large_starters(name, texts, downloaded):
    assert downloaded(name).predict_proba(texts).argmax(axis=1).tolist() == [0, 2]


def test_every_starter_ships_with_its_card():
    card = (ASSETS / "models" / "README.md").read_text(encoding="utf-8")
    for name in STARTERS:
        assert (ASSETS / "models" / name / "weights.safetensors").is_file()
        assert f"`{name}`" in card
    assert sum(path.stat().st_size for path in ASSETS.rglob("*")) < 40e6


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("El servicio fue muy lento y la comida llegó fría {}", "--model sentiment-multilingual"),
        ("Bilateral pedal edema with acute dyspnea, on furosemide {} mg", "technical or unknown"),
        ("The soup was lovely and we came back {} times", None),
    ],
)
def test_a_file_that_does_not_suit_the_model_is_told(line, advice, saved, tmp_path, capsys):
    source = saved("\n".join(["comment", *(f'"{line.format(n)}"' for n in range(30))]))
    assert main(["score", str(source), "-o", str(tmp_path / "out.csv"), *OFFLINE]) == 0
    said = capsys.readouterr().err
    assert advice in said if advice else "--model" not in said
