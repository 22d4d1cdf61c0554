from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.data.language import is_foreign
from sentiment_core.text import fingerprints, split_words, word_texts


@given(st.text() | st.text(st.sampled_from("ab <>/&;'😍👩\u200d好م\n!")))
def test_words_are_ordered_slices_of_the_original(text):
    words = split_words(text)
    assert all(word.text and text[word.start : word.end] == word.text for word in words)
    assert all(first.end <= second.start for first, second in pairwise(words))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I didn't pay $1,000.50!!", ["I", "didn't", "pay", "1,000.50", "!!"]),
        ("wow👩‍👩‍👧👎🏽 :(", ["wow", "👩‍👩‍👧", "👎🏽", ":("]),
        ("很好 ok", ["很", "好", "ok"]),
        ("وصلت مكسورة", ["وصلت", "مكسورة"]),
        ("<b>Fish</b> &amp; chips<br />", ["Fish", "chips"]),
        ("<not good at all>", ["not", "good", "at", "all"]),
    ],
)
def test_what_counts_as_a_word(text, words):
    assert word_texts(text) == words


def test_cleaning_keeps_the_meaning_and_drops_the_markup():
    text = "<p>Ｇｒｅａｔ &amp; cheap 👍👍 @shop https://a.example/x waited <5 min, saved >$4</p>"
    assert clean([text], DEFAULT_STEPS) == [
        "Great & cheap thumbs up sign @user http waited <5 min, saved >$4"
    ]


def test_fingerprints_ignore_case_links_and_punctuation_only():
    same, again, other = fingerprints(["Not good!", "not  GOOD http://a.example", "good"])
    assert same == again != other


@pytest.mark.parametrize(
    "text",
    ["ok", "gud ap", "excelent", "verry bad servise", "amazng servce thnks", "N/A", "👍🏽", "❤️",
     "?!", "10/10", "¯\\_(ツ)_/¯", "crème brûlée", "The 小笼包 were heavenly 🥟", "𝐠𝐫𝐞𝐚𝐭 𝐚𝐩𝐩"],
)  # fmt: skip
def test_short_or_misspelt_english_is_english(text):
    assert not is_foreign(text, ["en"])


@pytest.mark.parametrize(
    "text",
    ["好", "快递等了两个星期", "وصلت الغلاية مكسورة", "በጣም ጥሩ ነው", "плохо", "Muy malo",
     "Das Essen war kalt", "Le colis est arrivé en retard", "huduma mbaya sana sitarudi tena hapa"],
)  # fmt: skip
def test_other_languages_are_foreign_unless_the_model_reads_any(text):
    assert is_foreign(text, ["en"])
    assert not is_foreign(text, [])


def test_english_is_foreign_to_a_german_model():
    assert is_foreign("The parcel arrived late and nobody answered", ["de"])
    assert not is_foreign("Das Essen war kalt", ["de"])
