from functools import partial
from itertools import product

import pandas as pd
import pytest

from sentiment_core import LensError, read_table
from sentiment_core.cli.main import main
from sentiment_core.maps.grouping import Grouping
from sentiment_core.maps.stock_names import StockNames
from sentiment_core.maps.subjects import Noise
from sentiment_core.maps.theme_store import SavedThemes
from sentiment_core.models import DEFAULT_ENCODER
from sentiment_core.training.history import Watcher
from sentiment_core.workflows import atlas as atlases
from sentiment_core.workflows.atlas import Atlas
from sentiment_core.workflows.maps import Map, rows_meaning
from sentiment_core.workflows.theming import EMPTY, UNTHEMED, Themed, find_themes

SUBJECTS = {
    "delivery": ["the delivery came late", "my parcel delivery was delayed", "delivery took weeks"],
    "password": [
        "I cannot reset my password",
        "my password is rejected",
        "the password login fails",
    ],
    "refund": ["I want a refund of my money", "the refund never came", "please refund the charge"],
}
ENDINGS = ["", " again", " today", " now"]


def comments(subjects=SUBJECTS):
    rows = [
        (f"With {brand}, {claim}{ending}. Sent from my phone", subject)
        for subject, claims in subjects.items()
        for claim, ending, brand in product(claims, ENDINGS, ["Zorblax", "Quuxmart"])
    ]
    return pd.DataFrame([*rows, ("good", ""), ("N/A", ""), ("", "")], columns=["comment", "about"])


@pytest.fixture
def atlas_of(saved, tmp_path_factory, default_model):
    def build(frame):
        table = read_table(saved(frame.to_csv()), text_column="comment", label_column="")
        return Atlas(tmp_path_factory.mktemp("atlas")).build(table, Watcher())

    return build


@pytest.fixture
def themed(atlas_of):
    atlas = atlas_of(comments())
    return Themed(atlas, find_themes(atlas, Grouping("k-means", 3)))


def test_brands_boilerplate_and_bare_verdicts_are_no_subject():
    noise = Noise.of(comments()["comment"].tolist())
    assert noise.brands == {"zorblax", "quuxmart"}
    kept = noise.subjects(["@shop Zorblax's PIN pad is awful 😡 Sent from my phone", "not working"])
    assert kept == ["PIN pad is", "not working"]
    empty = ["Goood app!!", "excelent", "N/A", "I love Zorblax", "👍", "nothing so far", "10/10"]
    assert noise.subjects(empty) == [""] * len(empty)


def test_a_common_complaint_is_not_boilerplate():
    asides = [
        "Awful.",
        "So bad!",
        "Terrible app.",
        "Not good.",
        "Hate it.",
        "Worst.",
        "Fix the login.",
    ]
    assert Noise.of([f"It keeps on crashing. {aside}" for aside in asides]).boilerplate == ()


def test_a_name_that_is_often_the_whole_answer_is_a_subject():
    answers = [f"We use Gitlet for task {n}" for n in range(20)] + [
        f"Gitlet{'!' * n}" for n in range(2)
    ]
    answers += [f"Gitlet {word}" for word in ("hooks", "diffs", "support", "merging")]
    assert not Noise.of(answers).brands


def test_themes_follow_the_subject_and_are_named_for_it(themed):
    frame = comments()
    for subject, names in themed.column.groupby(frame["about"]):
        assert names.nunique() == 1 and subject in names.iloc[0].lower()
    assert not any(word in " ".join(themed.counts.index) for word in ("Zorblax", "phone"))
    assert themed.groups.tail(3).tolist() == [EMPTY, EMPTY, ""]
    answers = frame["comment"].str.contains("late|reset|never").map({True: "bad", False: "fine"})
    table = themed.table(answers, ["bad", "fine"])
    assert table["Comments"].tolist() == [24, 24, 24, 2] and table["Share"].sum() == pytest.approx(
        1, 1e-3
    )
    assert table.iloc[0, -3:].str.contains("late|reset|never").sum() == 1
    assert themed.columns.iloc[-2].tolist() == ["", "no subject"]


def test_themes_can_be_renamed_merged_removed_and_described(themed):
    atlas, (first, second, third) = themed.atlas, themed.counts.index

    def counts(themes):
        return Themed(atlas, themes).groups.value_counts().to_dict()

    assert counts(themed.themes.merged([first, second], "Both"))["Both"] == 48
    assert counts(themed.themes.without([third]))[UNTHEMED] == 24
    with pytest.raises(LensError, match="already a theme"):
        themed.themes.merged([first], second.upper())
    added = themed.themes.with_described(
        "Parcels", atlas.embed(["a delayed parcel"])[0], atlas.vectors
    )
    claimed = comments()[Themed(atlas, added).column == "Parcels"]
    assert (
        set(claimed["about"]) == {"delivery"}
        and claimed["comment"].str.contains("parcel").sum() == 8
    )
    assert counts(added.without(["Parcels"])) == counts(themed.themes)


def test_a_saved_set_fits_next_months_file_and_marks_what_is_new(
    themed, saved, tmp_path, workspace
):
    SavedThemes(workspace).save(themed.themes.merged([themed.column[0]], "Late"), "Winter")
    with pytest.raises(LensError, match="already saved"):
        SavedThemes(workspace).save(themed.themes, "winter")
    later = comments({"delivery": ["the delivery was late"], "new": ["the soup was salty"]})
    out = tmp_path / "out.csv"
    assert main(["themes", str(saved(later.to_csv())), "-o", str(out), "--use", "winter"]) == 0
    written = read_table(out).frame.groupby("about")[["theme", "possibly new"]].agg(set)
    assert written.loc["delivery"].tolist() == [{"Late"}, {""}]
    assert written.loc["new"].tolist() == [{""}, {"yes"}]


@pytest.mark.parametrize(
    "texts",
    [
        ["The soup was cold", "Late delivery", "Rude staff"],
        ["The soup was cold"] * 30,
        ["good", "ok"],
    ],
)
def test_tiny_and_identical_files_work(texts, saved, tmp_path, atlas_of):
    frame = pd.DataFrame({"comment": texts, "theme": "mine"})
    assert (
        main(["themes", str(saved(frame.to_csv(index=False))), "-o", str(tmp_path / "o.csv")]) == 0
    )
    written = read_table(tmp_path / "o.csv").frame
    assert written.iloc[:, :2].equals(frame) and written.columns[2] == "theme_2"
    assert (written["theme_2"] != "").tolist() == [len(text) > 4 for text in texts]
    spots = Map(atlas_of(frame), tmp_path).build("umap", Watcher()).spots
    assert len(spots[["x", "y"]].drop_duplicates()) == len(texts)


def test_rows_that_are_not_drawn_get_themes_too(atlas_of, monkeypatch, tmp_path):
    monkeypatch.setattr(atlases, "MOST_DRAWN", 40)
    atlas = atlas_of(comments())
    assert len(Map(atlas, tmp_path).build("pca", Watcher()).spots) == 40
    assert Themed(atlas, find_themes(atlas, Grouping("k-means", 3))).counts.tolist() == [24] * 3


@pytest.mark.parametrize("model", ["", "sentiment-offline"])
def test_a_typed_sentence_lands_by_its_neighbours(model, themed, tmp_path):
    drawn, about = Map(themed.atlas, tmp_path, model).build("umap", Watcher()), comments()["about"]
    place, neighbours = drawn.placed("my password is rejected again")
    nearest = ((drawn.spots[["x", "y"]] - place) ** 2).sum(axis=1).idxmin()
    assert set(about[[nearest, *neighbours]]) == {"password"}
    assert about[rows_meaning(themed.atlas, "give me my cash back")[0]] == "refund"


def test_a_stock_name_needs_the_rows_own_words(default_model):
    stock = StockNames.read(partial(atlases.meanings, DEFAULT_ENCODER))

    def name(texts):
        return stock.best(texts, stock.embed(texts).mean(axis=0))

    assert name([f"The battery life is {n} hours" for n in range(9)]) == "Battery life"
    assert "School" not in name([f"We had {n} meals" for n in range(9)])


def test_a_name_that_mostly_follows_a_brand_is_its_product():
    texts = [f"Then my Zorblax Pebble lost signal {n}" for n in range(8)]
    texts += [f"Then my Zorblax stopped at {n}" for n in range(30)] + [
        f"Box {n} was late" for n in range(90)
    ]
    assert Noise.of(texts).brands == {"zorblax", "pebble"}
