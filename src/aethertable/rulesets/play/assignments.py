"""The effects `add` and `set`: working out their value, and finding what they change."""

from collections.abc import Sequence

from msgspec.structs import replace

from aethertable.engine.model.audiences import narrowest
from aethertable.engine.model.records import Character
from aethertable.features.fields.records import Checklist, Clock, Text
from aethertable.rulesets.language.dice import Dice
from aethertable.rulesets.language.formulas import Ref, figure, value_of
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.throws import throw
from aethertable.rulesets.limits import CHANGE, cost_of_lines
from aethertable.rulesets.model import Effect, MoveRule
from aethertable.rulesets.play import rolls, writes
from aethertable.rulesets.play.turn_scope import TurnScope, WouldShowSecret
from aethertable.rulesets.sheets.scope import Held, Place
from aethertable.text.phrases import signed

_MOST_POINTS_CHARGED = 50
"""A built-in game may take its points one at a time, but none takes more than this."""


def assign(scope: TurnScope, move: MoveRule | None, effect: Effect, to: Ref) -> int:
    """Carry out an effect. Return how many points a counter was too low to lose, if any."""
    held = None if to.of else scope.held.get(to.key)
    if not to.of and (sheet := scope.sheet_called(to.key)):
        writes.put_away(scope.turn, sheet, _words_for(scope, effect, Place(sheet)))
    elif held and not held.field:
        changed = _changed(scope, move, effect, to, held)
        kept_to = narrowest(held.kept_to, scope.known_to if changed.words else scope.kept_to)
        is_secret = held.is_secret or scope.has_read_secret
        changed = replace(changed, kept_to=kept_to, is_secret=is_secret)
        rolls.change_held(scope, move, to.key, changed)
    elif place := scope.place_of(to):
        if place.own or isinstance(place.field, Clock):
            return _assign_number(scope, effect, place)
        _assign_words(scope, effect, place)
    return 0


def words_of(scope: TurnScope, effect: Effect) -> str:
    return scope.shown(lambda: effect.words.filled_in(scope))


def _words_for(scope: TurnScope, effect: Effect, place: Place) -> str:
    return scope.written(lambda: effect.words.filled_in(scope), place)


def _assign_number(scope: TurnScope, effect: Effect, place: Place) -> int:
    number, adds = _amount_for(scope, effect, place), effect.verb == "add"
    if place.own:
        scope.work.spend(CHANGE * min(abs(number), _MOST_POINTS_CHARGED))
    add = place.rule and scope.rules.adders.get(place.rule.role)
    if add and isinstance(place.sheet, Character) and isinstance(place.field, Clock):
        add(scope.turn, place.sheet, number if adds else number - place.field.value)
    else:
        writes.write_number(scope.turn, place, number, adds, scope.sheet)
    if not (adds and isinstance(before := place.field, Clock)):
        return 0
    return max(scope.state.get(Clock, before.id).value - (before.value + number), 0)


def _assign_words(scope: TurnScope, effect: Effect, place: Place) -> None:
    field, adds = place.field, effect.verb == "add"
    if adds and isinstance(field, Text):
        word = _stepped(field.choices, field.text, _amount_for(scope, effect, place))
        writes.write_words(scope.turn, place, word, adds)
        return
    is_number = effect.amount is not None and not effect.words.parts
    words = None if is_number else _words_for(scope, effect, place)
    if isinstance(field, Checklist):
        scope.work.spend(cost_of_lines(field.lines))
    add = scope.rules.adders.get(field.role) if isinstance(field, Checklist) else None
    if isinstance(field, Checklist) and (source := scope.list_in(effect.amount)):
        scope.work.spend(cost_of_lines(source.lines))
        writes.copy_lines(scope.turn, field, source.lines, adds)
    elif add and adds and words and isinstance(place.sheet, Character):
        add(scope.turn, place.sheet, words)
    else:
        writes.write_words(scope.turn, place, words, adds)


def _changed(scope: TurnScope, move: MoveRule | None, effect: Effect, to: Ref, held: Held) -> Held:
    """An option or a roll as an effect leaves it."""
    option = next((each for each in move.options if each.key == to.key), None) if move else None
    adds = effect.verb == "add"
    if option and option.kind == "text":
        words = words_of(scope, effect)
        return Held(int(bool(words)), words)
    if option and option.kind == "choice":
        choices = list(option.choices)
        if adds:
            word = _stepped(choices, held.words, _amount(scope, effect))
        else:
            word = words_of(scope, effect)
        chosen = next((each for each in choices if key_of(each) == key_of(word[:200])), None)
        return Held(option.choices[chosen], chosen) if chosen else held
    number = _amount(scope, effect)
    value = rolls.within_bounds(held.number + number if adds else number)
    change = f"then {signed(number)}" if adds else f"then set to {figure(value)}"
    working = held.working and rolls.shortened(f"{held.working}, {change}")
    return replace(held, number=value, working=working)


def _stepped(choices: Sequence[str], now: str, steps: int) -> str:
    """The word that `add` moves a choice to. It stops at either end of the list."""
    if now not in choices:
        return now
    return choices[max(0, min(choices.index(now) + steps, len(choices) - 1))]


def _amount_for(scope: TurnScope, effect: Effect, place: Place) -> int:
    """An effect's number, to be written in a place."""
    if not isinstance(amount := effect.amount, Dice):
        return scope.written(lambda: value_of(amount or 0, scope), place, is_number=True)
    scope.written(lambda: amount.bound(scope), place, is_number=True)
    return _amount(scope, effect)


def _amount(scope: TurnScope, effect: Effect) -> int:
    """An effect's number, which the story may show."""
    amount, why = effect.amount, effect.to.name if effect.to else ""
    if not isinstance(amount, Dice):
        return scope.shown(lambda: value_of(amount or 0, scope))
    if not scope.is_sheet_known:
        raise WouldShowSecret
    bound = scope.shown(lambda: amount.bound(scope))
    thrown, result = throw(scope.turn.dice, bound.expression, why)
    scope.work.spend(len(thrown.faces))
    scope.turn.say(f"{why}, {bound.in_words}: {result}.", "hint")
    return thrown.value
