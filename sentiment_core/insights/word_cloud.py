"""A word cloud as SVG. The viewer's own fonts draw it, so no script turns into empty boxes."""

import math
import unicodedata
from collections.abc import Mapping
from html import escape

_WIDTH, _HEIGHT = 480, 280
_SMALLEST, _LARGEST = 14, 46
Box = tuple[float, float, float, float]  # centre x, centre y, width, height


def word_cloud(weights: Mapping[str, float], colour: str) -> str:
    """Terms spiral out from the middle, heaviest first; any that find no room are left out."""
    heaviest, placed, drawn = max(weights.values(), default=1), list[Box](), []
    lightest = min(weights.values(), default=0)
    for term, weight in sorted(weights.items(), key=lambda item: -item[1]):
        share = (weight - lightest) / (heaviest - lightest or 1)
        size = min(_SMALLEST + (_LARGEST - _SMALLEST) * share, 0.9 * _WIDTH / _ems(term))
        if box := _free_place(size * _ems(term), size * 1.1, placed):
            placed.append(box)
            shown = escape("".join(letter for letter in term if letter.isprintable()))
            drawn.append(
                f'<text x="{box[0]:.0f}" y="{box[1] + size * 0.32:.0f}" font-size="{size:.0f}" '
                f'textLength="{box[2]:.0f}" lengthAdjust="spacingAndGlyphs" '
                f'opacity="{0.75 + 0.25 * share:.2f}">{shown}</text>'
            )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" fill="{colour}" '
        f'font-family="Arial, sans-serif" font-weight="600" text-anchor="middle">'
        f"{''.join(drawn)}</svg>"
    )


def _ems(term: str) -> float:
    """About how wide a term is; `textLength` then makes it exactly so."""

    def width(letter: str) -> float:
        if unicodedata.category(letter) in {"Mn", "Cf"}:
            return 0
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.1
        return 0.3 if letter in "ijlftr' " else 0.85 if letter in "mw" else 0.58

    return max(sum(map(width, term)), 0.3)


def _free_place(width: float, height: float, placed: list[Box]) -> Box | None:
    for step in range(1500):
        reach, angle = math.sqrt(step / 1500) * 0.6, step * 2.4
        x = _WIDTH * (0.5 + reach * math.cos(angle))
        y = _HEIGHT * (0.5 + reach * math.sin(angle))
        inside = width / 2 <= x <= _WIDTH - width / 2 and height / 2 <= y <= _HEIGHT - height / 2
        if inside and all(
            abs(x - other_x) > (width + other_width) / 2 + 9
            or abs(y - other_y) > (height + other_height) / 2
            for other_x, other_y, other_width, other_height in placed
        ):
            return x, y, width, height
    return None
