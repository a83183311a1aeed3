"""The odds of an expression: exact within a budget of work, or else simulated."""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial, reduce
from math import lcm
from random import Random
from typing import Any, TypeVar

from aethertable.dice.expressions import tree
from aethertable.dice.expressions.rolls import results_of
from aethertable.dice.expressions.sums import Budget, sum_of_many, sum_of_ranks
from aethertable.dice.odds import Odds, mixed
from aethertable.dice.sources import Thrower

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Hand = tuple[int, ...]
_Join = Callable[[Hand, Hand], Hand]
Figures = dict[str, Odds[int]]
"""The odds of the `total` and, if any roll has a target, of the number of `successes`."""

SIMULATED_ROLLS = 20_000
SIMULATED_DICE = 1_000_000
_FRACTION_COST = 20


def exact(expression: tree.Expression, budget: Budget | None = None) -> Figures:
    """Compute exact odds. Raises a refusal if the work would exceed the budget."""
    calculator = _Calculator(budget or Budget())
    totals, successes = [], []
    for part in expression.parts:
        odds = calculator.term(part.term)
        if part.edge:
            odds = calculator.best_of_two(odds, part.edge)
        totals += calculator.repeated(odds, part.times)
        if part.target:
            successes += calculator.repeated(odds.map(part.successes), part.times)
    figures = {"total": calculator.sum_of(totals)}
    if successes:
        figures["successes"] = calculator.sum_of(successes)
    return figures


def simulated(expression: tree.Expression) -> Figures:
    """Estimate the odds from trial rolls. The seed is fixed, so the estimate is repeatable."""
    chance, totals, successes, thrown = Random(0), Counter[int](), Counter[int](), 0
    arithmetic = sum(part.times * (len(str(part)) // 4 + 1) for part in expression.parts)
    for _ in range(SIMULATED_ROLLS):
        dice = Thrower(chance=chance)
        results = list(results_of(dice, expression))
        totals[sum(each.total for each in results)] += 1
        successes[sum(bool(each.success) for each in results)] += 1
        thrown += arithmetic + sum(len(roll.faces) for roll in dice.rolls)
        if thrown > SIMULATED_DICE:
            break
    figures = {"total": Odds(dict(totals), totals.total())}
    if any(part.target for part in expression.parts):
        figures["successes"] = Odds(dict(successes), totals.total())
    return figures


def _certain(value: T) -> Odds[T]:
    return Odds({value: 1}, 1)


class _Calculator:
    """Computes the exact odds of terms, and charges the work to a budget."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def best_of_two(self, odds: Odds[int], edge: int) -> Odds[int]:
        """Return the odds of the better of two tries, or of the worse if `edge` is negative."""
        self.budget.check_size(2 * odds.total.bit_length())
        ways, beaten = {}, 0
        for value in sorted(odds, reverse=edge < 0):
            ways[value] = odds.ways[value] * (odds.ways[value] + 2 * beaten)
            beaten += odds.ways[value]
        return Odds(ways, odds.total**2)

    def repeated(self, odds: Odds[int], times: int) -> list[Odds[int]]:
        """Return a list of odds whose sum is the sum of `times` rolls."""
        is_dense = times > 1 and max(odds) - min(odds) < 3 * len(odds)
        return [sum_of_many(odds, times, self.budget)] if is_dense else [odds] * times

    def sum_of(self, rolls: list[Odds[int]]) -> Odds[int]:
        return reduce(lambda a, b: self.combined(a, b, operator.add), rolls)

    def term(self, term: tree.Term, cost: int = 3) -> Odds[Any]:
        """Compute a term's odds. `cost` is the charge for one step of arithmetic on its values."""
        match term:
            case tree.Pool():
                return self.pool(term)
            case tree.Operation(sign, left, right):
                a, b = self.term(left, cost), self.term(right, cost)
                return self.combined(a, b, tree.ARITHMETIC[sign], cost)
            case tree.Negative(inner):
                return self.combined(_certain(0), self.term(inner, cost), operator.sub, cost)
            case tree.Brackets(inner) | tree.Labelled(inner):
                return self.term(inner, cost)
            case tree.Function(name, terms):
                cost = 3 * _FRACTION_COST if name in tree.ROUNDINGS else cost
                given = [self.term(each, cost) for each in terms]
                if join := tree.VARIADIC_FUNCTIONS.get(name):
                    return reduce(lambda a, b: self.combined(a, b, join, cost), given)
                self.budget.spend(cost * len(given[0]))
                return given[0].map(tree.UNARY_FUNCTIONS[name])
            case tree.VariablePool(number):
                return self.branch_on(self.term(number, cost).map(term.of), self.pool)
            case tree.TensAndUnits(sides):
                digit = _plain_die(tree.Pool(1, sides))
                return self.combined(digit, digit, lambda tens, units: 10 * tens + units)
            case _:
                return _certain(term)

    def combined(self, a: Odds[T], b: Odds[T], join: Callable[[T, T], T], cost: int = 3) -> Odds[T]:
        bits = a.total.bit_length(), b.total.bit_length()
        self.budget.check_size(sum(bits))
        self.budget.spend(cost * len(a) * len(b), sum(bits) + bits[0] * bits[1] / 100)
        ways: dict[T, int] = {}
        for x, m in a.ways.items():
            for y, n in b.ways.items():
                value = join(x, y)
                ways[value] = ways.get(value, 0) + m * n
        self.budget.spend(10 * max(len(ways) - len(a) - len(b), 0))
        return Odds(ways, a.total * b.total)

    def branch_on(self, odds: Odds[T], onward: Callable[[T], Odds[U]]) -> Odds[U]:
        """Follow each value of `odds` into the odds that `onward` gives for it, and mix them."""
        self.budget.spend(20 * len(odds))
        branches = [(number, onward(value)) for value, number in odds.ways.items()]
        scale = lcm(*{branch.total for _, branch in branches})
        bits = (scale * odds.total).bit_length()
        self.budget.check_size(bits)
        self.budget.spend(3 * sum(len(branch) for _, branch in branches), bits)
        return mixed(branches, odds.total)

    def pool(self, pool: tree.Pool) -> Odds[int]:
        self.budget.spend(5 * pool.sides * (1 + len(pool.modifiers)))
        die, modifiers = _plain_die(pool), list(pool.modifiers)
        while modifiers and _keeps_one_die(modifiers[0]):
            die = self.modified_die(pool, die, modifiers.pop(0))
        keeps = [each for each in modifiers if isinstance(each, tree.Keep)]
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
        if modifiers and isinstance(explode := modifiers[0], tree.Explode):
            worth = self.scorer(pool, modifiers[1:])
            one = self.exploded(pool, die, explode, worth, operator.add)
        return sum_of_many(one, pool.number, self.budget)

    def modified_die(self, pool: tree.Pool, die: Odds[int], modifier: tree.Modifier) -> Odds[int]:
        """Return the odds of one die after a modifier that adds and removes no dice."""
        self.budget.spend(10 * (pool.sides + len(die)))
        match modifier:
            case tree.Reroll():
                return _rerolled(pool, die, modifier)
            case tree.Clamp():
                return die.map(modifier.of)
            case tree.Explode():
                return self.exploded(pool, die, modifier, _certain, operator.add)
        return die

    def scorer(self, pool: tree.Pool, later: list[tree.Modifier]) -> Callable[[int], Odds[int]]:
        """Make a function for a face's score after the modifiers that follow an explosion."""

        @cache
        def worth(face: int) -> Odds[int]:
            die = _certain(face)
            for modifier in later:
                die = self.modified_die(pool, die, modifier)
            return die.map(pool.score)

        return worth

    def exploded(
        self,
        pool: tree.Pool,
        die: Odds[int],
        explode: tree.Explode,
        worth: Callable[[int], Odds[T]],
        join: Callable[[T, T], T],
    ) -> Odds[T]:
        """Return the odds of one die plus the dice it earns, built from the last die back."""

        def with_extra(extra: Odds[T], face: int) -> Odds[T]:
            return self.combined(worth(face), extra, join) if explode.test(face) else worth(face)

        plain = _plain_die(pool)
        extra = self.branch_on(plain, worth)
        for _ in range(tree.EXPLOSION_DEPTH - 1):
            extra = self.branch_on(plain, partial(with_extra, extra))
        return self.branch_on(die, partial(with_extra, extra))

    def hand_by_hand(
        self, pool: tree.Pool, die: Odds[int], modifiers: list[tree.Modifier]
    ) -> Odds[int]:
        """Follow every sorted hand: slow, but needed when keeps mix with other modifiers."""
        hands: Odds[Hand] | None = None
        for modifier, following in zip(modifiers, [*modifiers[1:], None], strict=True):
            upcoming = modifier if hands is None and isinstance(modifier, tree.Keep) else following
            join = self.joiner(upcoming)
            if hands is None:
                one = self.hand_from_die(pool, die, modifier, join)
                hands = self.joined_hands([one] * pool.number, join)
            elif not isinstance(modifier, tree.Keep):
                hands = self.modified_hands(pool, hands, modifier, join)
            if isinstance(modifier, tree.Keep):
                self.budget.spend(10 * len(hands))
                hands = hands.map(lambda hand, keep=modifier: tuple(keep.of(hand)))  # type: ignore[misc]
        assert hands is not None
        return hands.map(lambda hand: sum(map(pool.score, hand)))

    def joiner(self, upcoming: tree.Modifier | None) -> _Join:
        """Make a function that joins two hands, and drops any dice that `upcoming` will not keep.

        Dropping them early lets equal hands merge sooner.
        """
        keep = upcoming if isinstance(upcoming, tree.Keep) and upcoming.keep else None

        def join(a: Hand, b: Hand) -> Hand:
            self.budget.spend(12 + (len(a) + len(b)) / 2)
            hand = sorted(a + b)
            return tuple(keep.of(hand) if keep else hand)

        return join

    def joined_hands(self, dice: Iterable[Odds[Hand]], join: _Join) -> Odds[Hand]:
        hands: Odds[Hand] = _certain(())
        for one in dice:
            hands = self.combined(hands, one, join)
        return hands

    def hand_from_die(
        self, pool: tree.Pool, die: Odds[int], modifier: tree.Modifier, join: _Join
    ) -> Odds[Hand]:
        """Return the odds of each hand that one die can become under a modifier."""
        if isinstance(modifier, tree.Explode) and not modifier.compounds:
            return self.exploded(pool, die, modifier, lambda face: _certain((face,)), join)
        return self.modified_die(pool, die, modifier).map(lambda face: (face,))

    def modified_hands(
        self, pool: tree.Pool, hands: Odds[Hand], modifier: tree.Modifier, join: _Join
    ) -> Odds[Hand]:
        becomes = cache(lambda face: self.hand_from_die(pool, _certain(face), modifier, join))
        return self.branch_on(hands, lambda hand: self.joined_hands(map(becomes, hand), join))


def _keeps_one_die(modifier: tree.Modifier) -> bool:
    """Whether a modifier turns each die into exactly one die."""
    return not (isinstance(modifier, tree.Keep) or tree.adds_dice(modifier))


def _plain_die(pool: tree.Pool) -> Odds[int]:
    return Odds(dict.fromkeys(pool.faces, 1), pool.sides)


def _rerolled(pool: tree.Pool, die: Odds[int], reroll: tree.Reroll) -> Odds[int]:
    again = sum(number for face, number in die.ways.items() if reroll.test(face))
    if not again:
        return die
    landings = [face for face in pool.faces if reroll.once or not reroll.test(face)]
    ways = dict.fromkeys(landings, again)
    for face, number in die.ways.items():
        if not reroll.test(face):
            ways[face] = ways.get(face, 0) + number * len(landings)
    return Odds(ways, die.total * len(landings)).reduced()
