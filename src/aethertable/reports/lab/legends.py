"""The parts of a stacked bar, and what each part is before and after a change of rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Any, NamedTuple

from aethertable.dice.odds import Odds
from aethertable.reports.lab.bins import bins_for
from aethertable.reports.lab.sweeps import Sweep
from aethertable.text.phrases import truncate

_MOST_BINS = 12
_SHADES, _HUES = 3, 8
_LONGEST_LABEL = 80
_ALIKE = 0.6
_MOST_GUESSED = 30
"""Guessing which outcome became which takes time in the square of this number."""


class Part(NamedTuple):
    """An outcome, or a range of totals."""

    label: str
    colour: str
    """The classes that colour it."""
    note: str = ""
    """Whether it is new, removed or reworded."""


class Legend(NamedTuple):
    parts: list[Part]
    before: Callable[[Odds[Any]], list[Fraction]]
    """Gives each part's chance, from odds under the old rules."""
    after: Callable[[Odds[Any]], list[Fraction]]


def legend_of(old: Sweep, new: Sweep) -> Legend:
    return _of_outcomes(old, new) if new.outcomes else _of_totals(old, new)


def _of_totals(old: Sweep, new: Sweep) -> Legend:
    bins = bins_for([*old.odds.values(), *new.odds.values()], _MOST_BINS)
    labels = bins.labels()
    last = max(len(labels) - 1, 1)
    parts = [
        Part(label.replace("-", "−"), f"step-{place * (_MOST_BINS - 1) // last}")
        for place, label in enumerate(labels)
    ]

    def chances(odds: Odds[int]) -> list[Fraction]:
        return [Fraction(ways, odds.total) for ways in bins.ways(odds)]

    return Legend(parts, chances, chances)


def _of_outcomes(old: Sweep, new: Sweep) -> Legend:
    pairs = _pairs(old, new)
    tones = [new.outcomes[b][1] if b is not None else old.outcomes[a][1] for a, b in pairs]
    parts = []
    for (a, b), colour in zip(pairs, _colours(tones), strict=True):
        was, now = _label(old, a), _label(new, b)
        note = "new" if a is None else "removed" if b is None else f"was {was}" * (was != now)
        parts.append(Part(was if b is None else now, colour, note))
    return Legend(
        parts,
        lambda odds: [odds.chance(a) for a, _ in pairs],
        lambda odds: [odds.chance(b) for _, b in pairs],
    )


def _label(sweep: Sweep, outcome: object) -> str:
    return "" if outcome is None else truncate(sweep.outcomes[outcome][0], _LONGEST_LABEL)


def _pairs(old: Sweep, new: Sweep) -> list[tuple[Any, Any]]:
    """Every outcome as it was and as it is, in order. None stands for a side that lacks it."""

    def has_like_words(a: Any, b: Any) -> bool:
        return SequenceMatcher(None, _label(old, a), _label(new, b)).ratio() >= _ALIKE

    def has_same_odds(a: Any, b: Any) -> bool:
        both = ((old.at(value), odds) for value, odds in new.odds.items())
        return all(was.chance(a) == now.chance(b) for was, now in both if was)

    def has_same_tone(a: Any, b: Any) -> bool:
        return old.outcomes[a][1] == new.outcomes[b][1] != "plain"

    # Bands that share a key are numbered, so a new one can take over an old one's key.
    by_words = {_label(new, each): each for each in new.outcomes}
    became = {each: each for each in old.outcomes if each in new.outcomes}
    for each in [each for each in became if _label(old, each) != _label(new, each)]:
        same = by_words.get(_label(old, each))
        if same is not None and same not in became.values():
            became[each] = same
    for is_alike in (has_same_odds, has_like_words, has_same_tone):
        gained = [each for each in new.outcomes if each not in became.values()][:_MOST_GUESSED]
        for lost in [each for each in old.outcomes if each not in became][:_MOST_GUESSED]:
            if alike := [each for each in gained if is_alike(lost, each)]:
                became[lost] = alike[0]
                gained.remove(alike[0])
    came_from = {b: a for a, b in became.items()}
    pairs = [(came_from.get(each), each) for each in new.outcomes]
    place = 0
    for each in old.outcomes:
        if each not in became:
            pairs.insert(place, (each, None))
        place = pairs.index((each, became.get(each))) + 1
    return pairs


def _colours(tones: Sequence[str]) -> list[str]:
    """Outcomes of one tone get shades of it, and those with no tone get colours in turn."""
    seen, colours = Counter[str](), []
    for tone in tones:
        plain = tone == "plain"
        colours.append(
            f"hue-{seen[tone] % _HUES}" if plain else f"{tone} shade-{seen[tone] % _SHADES}"
        )
        seen[tone] += 1
    return colours
