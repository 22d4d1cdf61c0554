"""An explanation, and the checks on it, in plain sentences."""

from collections.abc import Iterable, Mapping, Sequence

from sentiment_core.explainers.explanation import COMPLETE_WITHIN, Explanation
from sentiment_core.explainers.faithfulness import Faithfulness, agreement
from sentiment_core.explainers.methods import METHODS
from sentiment_core.models.classifier import UNSURE_BELOW
from sentiment_core.text import Word
from sentiment_core.wording import capitalised, listed, percent, quoted

STRONG, _NOTABLE = 0.3, 0.2  # of the strongest score
_LEAST_PUSH, _LONGEST_PHRASE = 0.02, 3
_CLEAR_LEAD = 0.02
_NUMBERS = dict(
    enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"], 1)
)


def strong_runs(
    text: str, words: Sequence[Word], scores: Sequence[float], least: float
) -> list[range]:
    """Neighbouring words that each score at least `least`, the strongest run first."""
    runs: list[range] = []
    for index, score in enumerate(scores):
        if score < least:
            continue
        joins = runs and runs[-1].stop == index and len(runs[-1]) < _LONGEST_PHRASE
        start = runs.pop().start if joins and adjoins(text, words, index) else index
        runs.append(range(start, index + 1))
    return sorted(runs, key=lambda run: -sum(scores[run.start : run.stop]))


def adjoins(text: str, words: Sequence[Word], index: int) -> bool:
    """There is such a word, and only space stands between it and the one before."""
    return index < len(words) and not text[words[index - 1].end : words[index].start].strip()


def _side(why: Explanation, sign: int, share: float) -> list[str]:
    scores = [sign * score for score in why.group_scores]
    least = max(_LEAST_PUSH, share * max(map(abs, scores), default=0))
    if why.is_grouped:
        best = max(range(len(scores)), key=scores.__getitem__)
        runs = [why.groups[best]] * (scores[best] >= least)
    else:
        runs = strong_runs(why.text, why.spans, scores, least)
    return list(dict.fromkeys(quoted(why.passage(run)) for run in runs))


def reason(why: Explanation, is_answer: bool = True) -> str:
    """`why` must be by a method whose scores are signed."""
    towards, away = _side(why, 1, STRONG), _side(why, -1, _NOTABLE)
    if not is_answer:
        cause = f", mainly because of {listed(away[:2])}" if away else ""
        return f"Not {why.label}{cause}{f', in spite of {towards[0]}' if towards else ''}."
    cause = (
        f"mainly because of {listed(towards[:2])}" if towards else "with no one word deciding it"
    )
    answer = capitalised(why.label) if why.probability >= UNSURE_BELOW else f"Perhaps {why.label}"
    return f"{answer}, {cause}{f', in spite of {away[0]}' if away else ''}."


def _moves(before: float, after: float) -> str:
    if percent(before) == percent(after):
        return f"stays at {percent(before)}"
    return f"{'falls' if after < before else 'rises'} from {percent(before)} to {percent(after)}"


def check_in_words(why: Explanation, check: Faithfulness) -> str:
    count, unit = len(check.top), "passage" if why.is_grouped else "word"
    these = f"its top {_NUMBERS.get(count, count)} {unit}s" if count > 1 else f"its top {unit}"
    if not why.is_grouped and count <= 4:
        these = listed([quoted(why.words[place]) for place in check.top])
    return (
        f"Without {these}, {why.label} {_moves(why.probability, check.without_top)}. "
        f"Removing {_NUMBERS.get(count, count)} at random leaves {percent(check.without_random)}. "
        f"Keeping only {'these' if count > 1 else 'this'} gives {percent(check.only_top)}."
    )


def completeness(why: Explanation) -> str:
    error = why.details.completeness_error
    if error is None:
        return ""
    gap = f"{100 * abs(error):.1f} points"
    if abs(error) <= COMPLETE_WITHIN:
        return f"The scores add up to the whole change, within {gap}."
    return f"Here the scores miss the whole change by {gap}, so take them as rough."


def _titles(methods: Iterable[str]) -> str:
    return listed([METHODS[name].title for name in methods])


def trust_in_words(whys: Sequence[Explanation], checks: Mapping[str, Faithfulness]) -> list[str]:
    """Which methods pass the test, which does best, and where they agree."""
    if len(whys[0].groups) < 2:
        return ["There is only one word, so there is nothing to weigh it against."]
    passed = [name for name, check in checks.items() if check.lead >= _CLEAR_LEAD]
    failed = [name for name in checks if name not in passed]
    if not passed:
        return [
            "No. Removing what is highlighted lowers the answer no more than removing words at "
            "random, so do not rely on the highlights here."
        ]
    found = [
        f"Yes, for {_titles(passed)}: removing what is highlighted lowers the answer more than "
        "removing as much at random."
    ]
    if failed:
        found.append(f"Not for {_titles(failed)}: here that does no better than chance.")
    best = max(check.lead for check in checks.values())
    leaders = [name for name in passed if checks[name].lead > best - _CLEAR_LEAD]
    if len(leaders) < len(passed):
        verb = "are" if len(leaders) > 1 else "is"
        found.append(f"{_titles(leaders)} {verb} the most faithful here, with the lowest curve.")
    elif len(passed) > 1:
        found.append("They are about equally faithful on this text.")
    return found + (_on_agreement(whys) if len(whys) > 1 else [])


def _on_agreement(whys: Sequence[Explanation]) -> list[str]:
    doubts = agreement(whys)
    named = {place: quoted(whys[0].passage(whys[0].groups[place])) for place in doubts}
    agreed = [named[place] for place, doubters in doubts.items() if not doubters]
    splits = [f"{named[p]} (ignored by {_titles(who)})" for p, who in doubts.items() if who]
    return [
        f"Every method gives weight to {listed(agreed)}." if agreed else "They agree on nothing.",
        *[f"They differ on {listed(splits[:3])}."] * bool(splits),
    ]
