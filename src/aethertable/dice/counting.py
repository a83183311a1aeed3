"""The odds of an expression: exact within a budget of work, or else simulated."""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from math import lcm
from random import Random
from typing import TypeVar

from aethertable.dice.expressions import (
    ARITHMETIC,
    EXPLOSION_DEPTH,
    Brackets,
    Explode,
    Expression,
    Keep,
    Modifier,
    Negative,
    Operation,
    Pool,
    Reroll,
    Term,
)
from aethertable.dice.odds import Odds
from aethertable.dice.rolling import roll_expression
from aethertable.dice.sources import Thrower
from aethertable.dice.sums import Budget, sum_of_many, sum_of_ranks

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Hand = tuple[int, ...]

SIMULATED_ROLLS = 20_000
SIMULATED_DICE = 1_000_000


def exact(expression: Expression, budget: Budget | None = None) -> Odds[int]:
    budget = budget or Budget()
    odds = _Counter(budget).term(expression.term)
    return _of_two(odds, expression.edge, budget) if expression.edge else odds


def simulated(expression: Expression) -> Odds[int]:
    """Counts from trial rolls, whose number is the `total`. The same text gives the same counts."""
    chance, totals, thrown = Random(0), Counter[int](), 0
    for _ in range(SIMULATED_ROLLS):
        dice = Thrower(chance=chance)
        totals[roll_expression(dice, expression).value] += 1
        thrown += len(str(expression.term)) // 4 + sum(len(roll.faces) for roll in dice.rolls)
        if thrown > SIMULATED_DICE:
            break
    return Odds(dict(totals), totals.total())


def _of_two(odds: Odds[int], edge: int, budget: Budget) -> Odds[int]:
    budget.admit(2 * odds.total.bit_length())
    ways, beaten = {}, 0
    for value in sorted(odds, reverse=edge < 0):
        ways[value] = odds.ways[value] * (odds.ways[value] + 2 * beaten)
        beaten += odds.ways[value]
    return Odds(ways, odds.total**2)


def _certain(value: T) -> Odds[T]:
    return Odds({value: 1}, 1)


class _Counter:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def term(self, term: Term) -> Odds[int]:
        match term:
            case Operation(sign, left, right):
                return self.combined(self.term(left), self.term(right), ARITHMETIC[sign])
            case Negative(inner):
                return self.combined(_certain(0), self.term(inner), operator.sub)
            case Brackets(inner):
                return self.term(inner)
            case Pool():
                return self.pool(term)
            case _:
                return _certain(term)

    def combined(self, a: Odds[T], b: Odds[T], join: Callable[[T, T], T], cost: int = 3) -> Odds[T]:
        bits = a.total.bit_length(), b.total.bit_length()
        self.budget.admit(sum(bits))
        self.budget.spend(cost * len(a) * len(b), sum(bits) + bits[0] * bits[1] / 100)
        ways: dict[T, int] = {}
        for x, m in a.ways.items():
            for y, n in b.ways.items():
                value = join(x, y)
                ways[value] = ways.get(value, 0) + m * n
        self.budget.spend(10 * max(len(ways) - len(a) - len(b), 0))
        return Odds(ways, a.total * b.total)

    def then(self, odds: Odds[T], onward: Callable[[T], Odds[U]]) -> Odds[U]:
        """What comes of following each value of `odds` into odds of its own."""
        self.budget.spend(20 * len(odds))
        branches = [(number, onward(value)) for value, number in odds.ways.items()]
        scale = lcm(*{branch.total for _, branch in branches})
        bits = (scale * odds.total).bit_length()
        self.budget.admit(bits)
        self.budget.spend(3 * sum(len(branch) for _, branch in branches), bits)
        ways: dict[U, int] = {}
        for number, branch in branches:
            share = number * (scale // branch.total)
            for value, count in branch.ways.items():
                ways[value] = ways.get(value, 0) + share * count
        return Odds(ways, odds.total * scale)

    def pool(self, pool: Pool) -> Odds[int]:
        self.budget.spend(5 * pool.sides * (1 + len(pool.modifiers)))
        die, modifiers = _fresh(pool), list(pool.modifiers)
        while modifiers and isinstance(reroll := modifiers[0], Reroll):
            die, modifiers = _rerolled(pool, die, reroll), modifiers[1:]
        keeps = [each for each in modifiers if isinstance(each, Keep)]
        if keeps and len(keeps) < len(modifiers):
            return self.hand_by_hand(pool, die, modifiers)
        ranks = range(pool.number)
        for keep in keeps:
            ranks = ranks[keep.window(len(ranks))]
        if not ranks:
            return _certain(0)
        if len(ranks) < pool.number:
            return sum_of_ranks(die, pool.number, ranks, pool.score, self.budget)
        one = die.map(pool.score)
        if modifiers and isinstance(explode := modifiers[0], Explode):
            later = [each for each in modifiers if isinstance(each, Reroll)]
            one = self.exploded(pool, die, explode, self.scorer(pool, later), operator.add)
        return sum_of_many(one, pool.number, self.budget)

    def scorer(self, pool: Pool, rerolls: list[Reroll]) -> Callable[[int], Odds[int]]:
        """What a face is worth once the rerolls that follow an explosion are done."""

        @cache
        def worth(face: int) -> Odds[int]:
            die = _certain(face)
            for reroll in rerolls:
                self.budget.spend(10 * pool.sides)
                die = _rerolled(pool, die, reroll)
            return die.map(pool.score)

        return worth

    def exploded(
        self,
        pool: Pool,
        die: Odds[int],
        explode: Explode,
        worth: Callable[[int], Odds[T]],
        join: Callable[[T, T], T],
    ) -> Odds[T]:
        """One die and all that it earns, built from the deepest die outward."""

        def earning(start: Odds[int], extra: Odds[T]) -> Odds[T]:
            return self.then(
                start,
                lambda face: (
                    self.combined(worth(face), extra, join) if explode.test(face) else worth(face)
                ),
            )

        fresh = _fresh(pool)
        extra = self.then(fresh, worth)
        for _ in range(EXPLOSION_DEPTH - 1):
            extra = earning(fresh, extra)
        return earning(die, extra)

    def hand_by_hand(self, pool: Pool, die: Odds[int], modifiers: list[Modifier]) -> Odds[int]:
        """The slow way, for keeps mixed with explosions or rerolls: follow every sorted hand."""
        hands: Odds[Hand] | None = None
        for modifier, following in zip(modifiers, [*modifiers[1:], None], strict=True):
            upcoming = modifier if hands is None and isinstance(modifier, Keep) else following
            join = self.joiner(upcoming)
            if hands is None:
                one = self.changed(pool, die, modifier, join)
                hands = self.gathered((one for _ in range(pool.number)), join)
            elif not isinstance(modifier, Keep):
                hands = self.each_changed(pool, hands, modifier, join)
            if isinstance(modifier, Keep):
                self.budget.spend(10 * len(hands))
                hands = hands.map(lambda hand, keep=modifier: tuple(keep.of(hand)))  # type: ignore[misc]
        assert hands is not None
        return hands.map(lambda hand: sum(map(pool.score, hand)))

    def joiner(self, upcoming: Modifier | None) -> Callable[[Hand, Hand], Hand]:
        # Dice that the next keep is sure to pass over can go now, and hands then merge.
        trim = upcoming.of if isinstance(upcoming, Keep) and upcoming.keep else lambda hand: hand

        def join(a: Hand, b: Hand) -> Hand:
            self.budget.spend(12 + (len(a) + len(b)) / 2)
            return tuple(trim(sorted(a + b)))

        return join

    def gathered(
        self, dice: Iterator[Odds[Hand]], join: Callable[[Hand, Hand], Hand]
    ) -> Odds[Hand]:
        hands: Odds[Hand] = _certain(())
        for one in dice:
            hands = self.combined(hands, one, join)
        return hands

    def changed(
        self, pool: Pool, die: Odds[int], modifier: Modifier, join: Callable[[Hand, Hand], Hand]
    ) -> Odds[Hand]:
        """The hand that one die becomes."""
        if isinstance(modifier, Explode):
            return self.exploded(pool, die, modifier, lambda face: _certain((face,)), join)
        self.budget.spend(10 * pool.sides)
        die = _rerolled(pool, die, modifier) if isinstance(modifier, Reroll) else die
        return die.map(lambda face: (face,))

    def each_changed(
        self, pool: Pool, hands: Odds[Hand], modifier: Modifier, join: Callable[[Hand, Hand], Hand]
    ) -> Odds[Hand]:
        becomes = cache(lambda face: self.changed(pool, _certain(face), modifier, join))
        return self.then(hands, lambda hand: self.gathered(map(becomes, hand), join))


def _fresh(pool: Pool) -> Odds[int]:
    return Odds(dict.fromkeys(pool.faces, 1), pool.sides)


def _rerolled(pool: Pool, die: Odds[int], reroll: Reroll) -> Odds[int]:
    again = sum(number for face, number in die.ways.items() if reroll.test(face))
    if not again:
        return die
    landings = [face for face in pool.faces if reroll.once or not reroll.test(face)]
    ways = dict.fromkeys(landings, again)
    for face, number in die.ways.items():
        if not reroll.test(face):
            ways[face] += number * len(landings)
    return Odds(ways, die.total * len(landings)).reduced()
