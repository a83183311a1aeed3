"""A saved roll as a game file would write it, so that a move can take the roll's place."""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import inf

from aethertable.dice.bands import Band, cover_everything, read_bands
from aethertable.dice.expressions import tree
from aethertable.dice.notation.sheet_numbers import SheetNumber
from aethertable.dice.notation.writing import Written, notation_of, outline
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card
from aethertable.features.fields.numbers import numbers_on
from aethertable.features.fields.records import CharacterTemplate, Clock
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.refusal import Refusal
from aethertable.rulesets.language.dice import parse_amount
from aethertable.rulesets.language.formula_parser import parse_formula
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.texts import parse_wording
from aethertable.rulesets.model import MoveRule, Rules
from aethertable.rulesets.sheets.scope import declared_fields, kind_of, layout_of

Names = Mapping[str, str]
"""What a file calls a sheet's numbers, by each one's ref, or by its name if it is built in."""

_NO_WORD_FOLLOWS = r"$|[.,;)]| [-+*/<>=\[]"
_NEEDLESS_BRACES = re.compile(rf"\{{([^{{}}]*)\}}(?={_NO_WORD_FOLLOWS}| (?:max|min)\b)")
_NEEDLESS_BRACKETS = re.compile(rf"\((@(?:\.?\{{[^{{}}]*\}})+ (?:max|min))\)(?={_NO_WORD_FOLLOWS})")


def ruled_names(rules: Rules, state: State, sheet: Sheet) -> dict[str, str]:
    """The numbers of a sheet that the rules can read. New characters' come under them by name."""
    is_template = isinstance(sheet, CharacterTemplate)
    layout = (
        rules.character if is_template else layout_of(rules, sheet, declared_fields(state, sheet))
    )
    declared = {key: rule.name for key, rule in layout.items() if rule.is_number}
    own = {key: each.name for key, each in rules.numbers.items() if not each.of_table}
    known = declared if isinstance(sheet, Card) else own | declared
    keys = {name: key_of(name) for name in sheet.numbers(state)}
    for each in state.of(sheet, Clock):
        keys[each.ref] = each.key or key_of(each.role or (each.name if is_template else ""))
    return {ref: known[key] for ref, key in keys.items() if key in known}


def reference_to(name: str) -> str:
    return _tidied(f"@{_in_braces(name)}")


def _in_braces(name: str) -> str:
    return f"{{{re.sub('[{}]', '', name)}}}"


def _tidied(text: str) -> str:
    """Take the braces off names, and the brackets off bounds, wherever they mean the same bare."""

    def name(found: re.Match[str]) -> str:
        with suppress(Refusal):
            if parse_formula(f"@{found[1]}") == Ref(key_of(found[1]), found[1]):
                return found[1]
        return found[0]

    return _NEEDLESS_BRACES.sub(name, _NEEDLESS_BRACKETS.sub(r"\1", text))


def written_dice(
    state: State, roll: SavedRoll, names: Names, card: str, modifier: str
) -> tuple[str, str]:
    """A roll's dice and its label. `card` and `modifier` name options of the move, or are ""."""

    def spell(number: SheetNumber, bound: str) -> str:
        name = names.get(number.ref or number.name)
        if name is None:
            raise Refusal("invalid", f"It uses {number.name}, which is not in the file.")
        text = "@" + ".".join(_in_braces(each) for each in (card, name) if each)
        return f"({text} {bound})" if bound else text

    numbers = numbers_on(state, state.get(Sheet, roll.sheet))
    expression = outline(roll.expression, numbers, bool(roll.bands), spell)
    if not expression.rolls_dice:
        raise Refusal("invalid", "It rolls no dice.")
    if any(_has_loose_fraction(part.term) for part in expression.parts):
        raise Refusal("invalid", "A file would round its division in brackets too soon.")
    first, *others = expression.parts
    if modifier:
        added = Written(0, f"@{_in_braces(modifier)}")
        first = first._replace(term=tree.Operation("+", first.term, added))
    return _tidied(notation_of(tree.Expression((first, *others)))), expression.label


def _has_loose_fraction(term: tree.Term, is_formula: bool = False) -> bool:
    """Whether a term is like ceil(1d6 + (@Wits / 2)), whose brackets a file works out alone."""
    match term:
        case tree.Operation(sign, left, right):
            is_loose = is_formula and sign == "exact /"
            return is_loose or any(_has_loose_fraction(each, is_formula) for each in (left, right))
        case tree.Function(name) if name in tree.ROUNDINGS and not tree.has_dice(term):
            return False
        case tree.Function(_, terms):
            return any(_has_loose_fraction(each, not tree.has_dice(term)) for each in terms)
        case tree.Brackets(inner):
            return _has_loose_fraction(inner, not tree.has_dice(term))
        case tree.Negative(inner) | tree.Labelled(inner) | tree.VariablePool(inner):
            return _has_loose_fraction(inner, is_formula)
    return False


def written_outcomes(roll: SavedRoll, name: str) -> list[dict[str, str]]:
    """An outcome for each band, the highest first. `name` is what the move calls its roll."""
    bands, total = read_bands(roll.bands), reference_to(name)
    if not all(parse_wording(band.text).is_plain for band in bands):
        raise Refusal("invalid", "A file would take the braces in its bands for a formula.")
    if not (bands and cover_everything(bands)):
        return [{"when": _within(band, total), "text": band.text} for band in reversed(bands)]
    higher = [{"when": f"{total} >= {band.low}", "text": band.text} for band in bands[:0:-1]]
    return [*higher, {"text": bands[0].text}]


def _within(band: Band, total: str) -> str:
    if band.low == -inf:
        return f"{total} <= {band.high}"
    if band.high == inf:
        return f"{total} >= {band.low}"
    if band.low == band.high:
        return f"{total} = {band.low}"
    return f"{band.low} <= {total} <= {band.high}"


def replacing_move(rules: Rules, state: State, roll: SavedRoll) -> MoveRule | None:
    """The move whose name starts with the roll's, and which has just its dice and its bands."""
    if type(roll) is not SavedRoll or roll.role or roll.has_own_audience:
        return None
    namesakes = (each for key, each in rules.moves.items() if key.startswith(key_of(roll.name)))
    return next((each for each in namesakes if _does_the_same(rules, state, each, roll)), None)


def _does_the_same(rules: Rules, state: State, move: MoveRule, roll: SavedRoll) -> bool:
    sheet = state.get(Sheet, roll.sheet)
    options = {each.kind: each for each in move.options}
    card, modifier = options.get("card"), options.get("number")
    if isinstance(sheet, Card):
        is_offered = card is not None and kind_of(sheet) in card.of
    else:
        is_offered = card is None and not move.gm_only
    if not is_offered or move.when or len(move.dice) != 1 or move.dice[0].when is not None:
        return False
    names = ruled_names(rules, state, sheet)
    try:
        dice, _ = written_dice(
            state, roll, names, card.name if card else "", modifier.name if modifier else ""
        )
        outcomes = [
            (parse_formula(each["when"]) if "when" in each else None, each["text"])
            for each in written_outcomes(roll, move.dice[0].name)
        ]
        is_same_dice = parse_amount(dice) == move.dice[0].amount
    except Refusal:
        return False
    return is_same_dice and outcomes == [(each.when, each.text.outline) for each in move.outcomes]


def retire_saved_rolls(turn: Turn, rules: Rules, sheet: Sheet) -> None:
    """Take off a sheet the saved rolls that the rules have as moves."""
    for roll in turn.whole.of(sheet, SavedRoll):
        if replacing_move(rules, turn.whole, roll):
            turn.remove(roll)
