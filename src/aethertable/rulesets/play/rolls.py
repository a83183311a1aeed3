"""Throwing a move's rolls, finding its outcome, and putting the arithmetic into words."""

from msgspec.structs import replace

from aethertable.dice.notation.parser import parse
from aethertable.dice.sources import Thrower
from aethertable.engine.model.entries import Outcome
from aethertable.features.common.totals import roll_and_tell
from aethertable.rulesets import usage
from aethertable.rulesets.language.dice import Bound, Dice, DiceText, refs_of
from aethertable.rulesets.language.formulas import (
    Ref,
    explained,
    figure,
    holds,
    is_bare_name,
    refs_in,
    value_of,
)
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.throws import Throw, pools_of, read_faces, throw
from aethertable.rulesets.limits import CHANGE, MOST_NUMBER
from aethertable.rulesets.model import NO_OUTCOME, MoveRule, NamedRoll, OutcomeRule, Rules
from aethertable.rulesets.play.turn_scope import TurnScope
from aethertable.rulesets.sheets.scope import Held, Scope
from aethertable.text.phrases import listed, truncate

_LONGEST_WORKING = 15_000


def rule_key(move: MoveRule) -> str:
    """The key of the reference entry that explains a move."""
    return key_of(move.rule) or f"move-{move.key}"


def why_waiting(rules: Rules, move: MoveRule) -> str:
    """Say which blank must be filled in before a move can be made, if any."""
    missing = "its rows" if move.is_blank else listed(usage.awaited_by(rules, move))
    who = f"the {rules.gm_title}" if rules.gm_title else "someone"
    done = "rolled" if move.dice else "made"
    return missing and f"{move.name} cannot be {done} until {who} fills in {missing} from the book."


def within_bounds(number: int) -> int:
    """Bound a named number, which later effects could otherwise square without end."""
    return max(min(number, 1_000 * MOST_NUMBER), -1_000 * MOST_NUMBER)


def is_plain_roll(move: MoveRule) -> bool:
    """Whether a move is one roll with no outcomes, which is told as free dice are."""
    if len(move.dice) != 1 or move.outcomes:
        return False
    return isinstance(move.dice[0].amount, Dice) and move.dice[0].when is None


def bound_dice(move: MoveRule, dice: Dice, scope: Scope) -> Bound:
    """Fill in a roll's numbers. A pool that a named number sizes leaves the sums to that number."""
    bound, named = dice.bound(scope), {each.key for each in move.dice}
    is_repeat = bound.is_pool and all(is_bare_name(f) and f.key in named for f in dice.formulas)
    return bound._replace(sums="") if is_repeat else bound


class _Recorder:
    """A source that notes each name which is read from it."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.names: list[Ref] = []

    def number(self, ref: Ref) -> int:
        self.names.append(ref)
        return self._scope.number(ref)

    def words(self, ref: Ref) -> str:
        return self._scope.words(ref)


def names_used(scope: Scope, roll: NamedRoll) -> list[Ref]:
    """The names that a roll reads as things stand. A roll that is not made uses none."""
    source, amount = _Recorder(scope), roll.amount
    if not holds(roll.when, source):
        return []
    for formula in amount.formulas if isinstance(amount, Dice) else [amount]:
        value_of(formula, source)
    return source.names


def throw_roll(scope: TurnScope, move: MoveRule, roll: NamedRoll) -> None:
    """Throw one roll, or work out one named number, and hold the result."""
    amount = roll.amount if roll.when is None else scope.shown(lambda: roll.amount_for(scope))
    if not isinstance(amount, Dice):
        value, working = scope.shown(lambda: (value_of(amount, scope), explained(amount, scope)))
        scope.held[roll.key] = scope.marked(Held(within_bounds(value), working=shortened(working)))
        return
    bound = scope.shown(lambda: bound_dice(move, amount, scope))
    has_others = sum(isinstance(each.amount, Dice) for each in move.dice) > 1
    why = roll.name if has_others else _what_for(scope, move)
    if is_plain_roll(move):
        thrown, working = _throw_and_tell(scope, bound, why), ""
    else:
        thrown, result = throw(scope.turn.dice, bound.expression, why)
        if bound.is_pool and not bound.is_empty_pool:
            _keep_counted_dice(scope.turn.dice, move, roll, thrown.value)
        is_alone = len(move.dice) == 1 and not bound.is_pool
        working = f"{bound.in_words}: {result}" if is_alone else bound.in_words
    scope.work.spend(CHANGE + len(thrown.faces))
    scope.held[roll.key] = scope.marked(
        Held(thrown.value, faces=thrown.faces, working=shortened(working))
    )


def _keep_counted_dice(dice: Thrower, move: MoveRule, roll: NamedRoll, highest: int) -> None:
    """If the outcomes count a pool's highest face, as for a critical, no such die is struck out."""
    refs = (ref for outcome in move.outcomes for ref in refs_in(outcome.when))
    if any((ref.key, ref.aspect, ref.face) == (roll.key, "count", highest) for ref in refs):
        last = dice.rolls[-1]
        dropped = tuple(place for place in last.dropped if last.faces[place] != highest)
        dice.rolls[-1] = replace(last, dropped=dropped)


def _what_for(scope: Scope, move: MoveRule) -> str:
    """A move whose sentence names the picked rating, as in "Vex rolls Sneak", goes by that."""
    told = {ref.key for ref in move.story.refs}
    picks = (each.key for each in move.options if each.kind == "from" and each.key in told)
    return next((scope.held[key].words for key in picks if key in scope.held), "") or move.name


def throw_one_again(scope: TurnScope, roll: NamedRoll, die: Ref) -> None:
    """Throw the highest or the lowest die of a roll again, and keep its other faces."""
    faces = list(scope.held.get(roll.key, Held()).faces)
    if not (faces and isinstance(amount := roll.amount, Dice)):
        return
    bound = scope.shown(lambda: amount.bound(scope))
    dice = [pool for pool in pools_of(bound.expression) or () for _ in range(pool.number)]
    # An effect may have changed what the roll is made of since it was thrown.
    if len(dice) != len(faces) or any(f not in d.faces for f, d in zip(faces, dice, strict=True)):
        return
    place = faces.index(read_faces(die, faces))
    one = parse(dice[place]._replace(number=1).name)
    (faces[place],) = throw(scope.turn.dice, one, roll.name)[0].faces
    thrown = throw(Thrower(faces), bound.expression)[0]
    scope.held[roll.key] = scope.marked(
        Held(thrown.value, faces=thrown.faces, working=bound.in_words)
    )


def _throw_and_tell(scope: TurnScope, bound: Bound, why: str) -> Throw:
    turn = scope.turn
    rolls, lines = len(turn.dice.rolls), len(turn.story)
    turn.say(f"{bound.sums}." if bound.sums else "", "hint")
    value = roll_and_tell(turn, bound.expression, why)
    if any(part.target for part in bound.expression.parts):
        value = sum(
            isinstance(each, Outcome) and each.key == "success" for each in turn.story[lines:]
        )
    return Throw(value, tuple(face for each in turn.dice.rolls[rolls:] for face in each.faces))


def change_held(scope: TurnScope, move: MoveRule | None, key: str, held: Held) -> None:
    """Change an option or a roll, and work out again the named numbers that use it."""
    scope.held[key], changed = held, {key}
    if move is None:
        return
    for roll in move.dice:
        is_named_number = not isinstance(roll.amount, Dice) and roll.key in scope.held.keys() - {
            key
        }
        if is_named_number and any(ref.key in changed for ref in roll.refs):
            throw_roll(scope, move, roll)
            changed.add(roll.key)


def outcome_of(scope: TurnScope, move: MoveRule) -> OutcomeRule | None:
    return next((each for each in move.outcomes if holds(each.when, scope)), None)


def story_item(scope: TurnScope, move: MoveRule, outcome: OutcomeRule | None) -> Outcome | None:
    """The result as the story shows it. A plain roll has been told already."""
    if is_plain_roll(move) or not (move.outcomes or move.dice):
        return None
    rolls = [(roll, scope.held.get(roll.key, Held())) for roll in move.dice]
    total = rolls[0][1].number if len(rolls) == 1 else None
    if move.story.parts and _is_sized_pool(move):
        # The move's own sentence has said what is rolled, so only the pool is left to explain.
        working = ": ".join(held.working for _, held in rolls)
    elif total is None:
        # Some dice are only looked at one by one, so their sum would mean nothing.
        unsummed = usage.unsummed_rolls(scope.rules, move)
        told = (each for each in rolls if each[0].key not in unsummed and each[1].working != "0")
        working = "; ".join(_named(roll, held) for roll, held in told)
    else:
        working = rolls[0][1].working
        if move.is_random_table and outcome and outcome.written not in ("", figure(total)):
            working += f", in the band {outcome.written}"
    if outcome:
        key, text, tone = outcome.key, scope.words_or_outline(outcome.text), outcome.tone
    else:
        last = "" if move.outcomes else f"{rolls[-1][0].name} {figure(rolls[-1][1].number)}"
        key, text, tone = "none", last or NO_OUTCOME, "plain"
    return Outcome(key, text, tone, shortened(working), rule_key(move), total)


def _is_sized_pool(move: MoveRule) -> bool:
    """Whether a move's dice are a named number, and then a pool of just that many."""
    match move.dice:
        case (size, NamedRoll(amount=DiceText() as dice, when=None)) if not isinstance(
            size.amount, Dice
        ):
            return dice.is_pool and [ref.key for ref in refs_of(dice)] == [size.key]
    return False


def _named(roll: NamedRoll, held: Held) -> str:
    value = figure(held.number)
    return f"{roll.name} {value}" + ("" if held.working in ("", value) else f" ({held.working})")


def shortened(working: str) -> str:
    return truncate(working, _LONGEST_WORKING)
