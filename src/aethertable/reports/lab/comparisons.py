"""A move's exact odds before and after a change of rules, as stacked bars for each rating."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from aethertable.dice.expressions.sums import Budget
from aethertable.dice.odds import percent
from aethertable.engine.game import Game
from aethertable.engine.rules.queries import Query
from aethertable.refusal import Refusal
from aethertable.reports.lab.grids import Grid, decimal
from aethertable.reports.lab.legends import Legend, Part, legend_of
from aethertable.reports.lab.sweeps import Sweep, Value, move_queries, sweep
from aethertable.rulesets.differences.files import former_move_keys
from aethertable.text.phrases import listed, quoted

_STEPS = 1_500_000
"""The work allowed for one version of one move. Somebody is waiting for it as they type."""
_MOST_ROWS = 13
_MOST_IN_LEGEND = 12
_LONGEST_FRACTION = 15
_TOO_HEAVY = "Its exact odds would take too long to count here."


class Bar(NamedTuple):
    version: str
    """It is "Before" or "After", or empty if the chart has only one set of bars."""
    chances: Sequence[Fraction]
    """The chance of each of the chart's parts."""
    mean: Fraction | None = None

    @property
    def starts(self) -> list[Fraction]:
        return list(accumulate(self.chances[:-1], initial=Fraction(0)))

    @property
    def average(self) -> str:
        return "" if self.mean is None else decimal(self.mean)


class Row(NamedTuple):
    label: str
    """The rating's value, or "" if the move has no rating."""
    bars: Sequence[Bar]


class Comparison(NamedTuple):
    title: str
    summary: str = ""
    """A sentence on the largest change, or on why there is no chart."""
    rating: str = ""
    parts: Sequence[Part] = ()
    rows: Sequence[Row] = ()
    notes: Sequence[str] = ()
    changed: bool = False
    """Whether the odds differ, so that the bars come in pairs."""

    @property
    def legend(self) -> list[int]:
        """The places of the parts to name. A long list keeps those that have changed."""

        def is_dull(at: int) -> bool:
            chances = ({bar.chances[at] for bar in row.bars} for row in self.rows)
            return not self.parts[at].note and all(len(each) == 1 for each in chances)

        return sorted(sorted(range(len(self.parts)), key=is_dull)[:_MOST_IN_LEGEND])

    @property
    def figures(self) -> Grid:
        """The exact figures, with a row for each part and a column for each bar."""
        bars = [
            (f"{self.rating} {row.label}".strip(), bar) for row in self.rows for bar in row.bars
        ]
        head = [", ".join(filter(None, (at, bar.version))) or "Chance" for at, bar in bars]
        rows = [
            [part.label, *(_exactly(bar.chances[at]) for _, bar in bars)]
            for at, part in enumerate(self.parts)
        ]
        return Grid(f"The odds of {self.title}", ["Result", *head], rows)


def compare(before: Game | None, after: Game, move_key: str) -> Comparison | None:
    """Chart the move that has this key in `after`. It is None unless the move rolls dice."""
    kind = move_queries(after).get(move_key)
    if kind is None:
        return None
    title = after.form(move_key).title
    try:
        new = sweep(after, kind, Budget(_STEPS))
    except Refusal as refusal:
        return Comparison(title, _TOO_HEAVY if refusal.remedy == "simulate" else refusal.message)
    if before is None:
        return _chart(title, new, new)
    earlier = _earlier_queries(before, after).get(move_key)
    if earlier is None:
        return _chart(title, new, new)._replace(summary="This roll is new.")
    try:
        old = new if kind.is_same_as(earlier) else sweep(before, earlier, Budget(_STEPS))
    except Refusal:
        return _chart(title, new, new)._replace(summary="Its old odds cannot be counted here.")
    if bool(old.outcomes) != bool(new.outcomes):
        had = "outcomes" if old.outcomes else "only a total"
        return _chart(title, new, new)._replace(summary=f"Before, this roll had {had}.")
    chart = _chart(title, old, new)
    return chart if chart.changed else chart._replace(summary="These odds have not changed.")


def changed_moves(before: Game | None, after: Game) -> list[str]:
    """The keys of the moves whose odds are new or different, or are too heavy to tell."""
    earlier = _earlier_queries(before, after) if before else {}
    budget = Budget(2 * _STEPS)

    def has_changed(kind: type[Query], was: type[Query] | None) -> bool:
        if before is None or was is None:
            return True
        if kind.is_same_as(was):
            return False
        try:
            old, new = sweep(before, was, budget), sweep(after, kind, budget)
        except Refusal:
            return True
        return bool(old.outcomes) != bool(new.outcomes) or _chart("", old, new).changed

    return [key for key, kind in move_queries(after).items() if has_changed(kind, earlier.get(key))]


def _earlier_queries(before: Game, after: Game) -> dict[str, type[Query]]:
    """The old question about each move, by the move's new key."""
    old = move_queries(before)
    former = former_move_keys(before, after)
    return old | {key: old[was] for key, was in former.items() if was in old}


def _chart(title: str, old: Sweep, new: Sweep) -> Comparison:
    legend, rating = legend_of(old, new), new.rating or old.rating
    values = sorted({*old.odds, *new.odds} - {None}, key=lambda each: each or 0) or [None]
    rows = {value: _row(value, old, new, legend) for value in values}
    changed = [value for value in values if _differs(old, new, value, rows[value])]
    largest = max(changed, key=lambda value: _size_of_change(rows[value]), default=None)
    shown = _spread(values, largest)
    notes = [*_constants(old, new), *new.assumptions]
    if len(shown) < len(values):
        notes.append(f"The chart shows some of the values from {values[0]} to {values[-1]}.")
    chart = Comparison(title, "", _name_of_rating(old, new), legend.parts, notes=notes)
    if not changed:
        return chart._replace(rows=[_as_one_bar(rows[each]) for each in shown if new.at(each)])
    where = f", at {rating.label} {rows[largest].label}" if rating else ""
    summary = f"The largest change{where}: {_change_in(rows[largest], legend.parts)}."
    return chart._replace(summary=summary, rows=[rows[value] for value in shown], changed=True)


def _row(value: Value, old: Sweep, new: Sweep, legend: Legend) -> Row:
    """A version has no bar at a value that its rating cannot have."""
    versions = (("Before", old.at(value), legend.before), ("After", new.at(value), legend.after))
    bars = [
        Bar(version, chances(odds), None if new.outcomes else odds.mean())
        for version, odds, chances in versions
        if odds
    ]
    return Row("" if value is None else decimal(Fraction(value)), bars)


def _differs(old: Sweep, new: Sweep, value: Value, row: Row) -> bool:
    if len(row.bars) == 1:
        return False
    # Totals can differ within one bin.
    return (
        row.bars[0].chances != row.bars[1].chances
        if new.outcomes
        else old.at(value) != new.at(value)
    )


def _as_one_bar(row: Row) -> Row:
    return Row(row.label, [row.bars[-1]._replace(version="")])


def _size_of_change(row: Row) -> Fraction:
    was, now = row.bars
    if was.mean is not None and now.mean is not None:
        return abs(now.mean - was.mean)
    return max(abs(b - a) for a, b in zip(was.chances, now.chances, strict=True))


def _change_in(row: Row, parts: Sequence[Part]) -> str:
    was, now = row.bars
    if was.average != now.average:
        return f"the average goes from {was.average} to {now.average}"
    # When one outcome takes from another, the one that gains is the news.
    changes = zip(was.chances, now.chances, parts, strict=True)
    a, b, part = max(changes, key=lambda each: (abs(each[1] - each[0]), each[1] > each[0]))
    if a == b:
        return "the totals are spread a little differently"
    places = next((each for each in range(3) if percent(a, each) != percent(b, each)), 3)
    name = quoted(part.label) if now.mean is None else f"a total of {part.label}"
    return f"{name} goes from {percent(a, places)} to {percent(b, places)}"


def _spread(values: Sequence[Value], kept: Value) -> list[Value]:
    """Choose few enough values, evenly spaced. The last and the one to keep are among them."""
    step = next(each for each in (1, 2, 5, 10, 20) if len(values) <= each * _MOST_ROWS)
    chosen = {*values[::step], values[-1], kept}
    return [value for value in values if value in chosen]


def _name_of_rating(old: Sweep, new: Sweep) -> str:
    was, now = (each.rating.label if each.rating else "" for each in (old, new))
    return f"{now} (was {was})" if was and now and was != now else now or was


def _constants(old: Sweep, new: Sweep) -> Iterator[str]:
    """Say what the other numbers are held at."""
    held, off = [], []
    for name, (option, value) in (old.constants | new.constants).items():
        earlier = old.constants.get(name, (option, value))[1]
        if earlier != value:
            held.append(f"{option.label} {option.show(value)} (was {option.show(earlier)})")
        elif value is False:
            off.append(option.label)
        else:
            held.append(option.label if value is True else f"{option.label} {option.show(value)}")
    clauses = [f"with {listed(held)}"] * bool(held) + [f"without {listed(off, 'or')}"] * bool(off)
    if clauses:
        yield f"Counted {', and '.join(clauses)}."


def _exactly(chance: Fraction) -> str:
    if chance.denominator == 1:
        return percent(chance)
    is_short = len(str(chance)) <= _LONGEST_FRACTION
    return percent(chance, 2) + (f" ({chance})" if is_short else "")
