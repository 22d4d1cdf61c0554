from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sentiment_core.ui.words import as_plain_label


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
@example("“très” — bien 😡 **a_b** [x](y) <b> &amp; `z` \\")
def test_a_label_shows_as_the_text_that_it_is(text):
    parts = MarkdownIt().parseInline(as_plain_label(text))[0].children
    assert {part.type for part in parts} <= {"text"}
    shown = "".join(part.content for part in parts)
    assert shown.replace("\u2060", "") == " ".join(text.split()).replace("\u2060", "")
