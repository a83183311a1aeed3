"""The Mark and the Occupants, as cards."""

from collections.abc import Sequence
from typing import Annotated

from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.foes import NewFoe, foes
from aethertable.features.cards.records import Card, add_card, card_with_role
from aethertable.features.fields.copies import copy_fields
from aethertable.features.fields.records import Checklist, Clock, Field, Text
from aethertable.features.sheets.moves import sheets_in
from aethertable.games.jacks.condition_moves import CONDITIONS_FIELD
from aethertable.games.jacks.conditions import AETHERS
from aethertable.games.jacks.dream import Dream
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.names import fold, same_name, unused_name
from aethertable.text.phrases import listed

AetherRating = Annotated[int, OptionSpec(least=-3, most=3)]

_MARK_FIELDS = (
    Checklist(name="Natures", role="natures"),
    Checklist(name="Scenes", role="scenes", own_secret=True),
    Text(name="Secrets", role="secrets", own_secret=True),
    Clock(name="Chaos limit", role="chaos-limit", own_secret=True),
)


def name_of_mark(state: State) -> str:
    """Return the Mark's name. Their card comes first, because it may have been renamed."""
    card = card_with_role(state, "mark")
    return card.name if card else state.the(Dream).mark


def retire_mark(turn: Turn) -> None:
    """Turn the Mark's card into an ordinary person's card."""
    if mark := card_with_role(turn.state, "mark"):
        turn.change(mark, role="", pin=False)


def dismiss_occupants(turn: Turn) -> None:
    """Unpin the Occupants' cards, except secret ones, which may be meant for the next dream."""
    leaving = [each for each in foes(turn.state) if each.pin and not each.secret]
    for occupant in leaving:
        turn.change(occupant, pin=False)
    if leaving:
        turn.say(f"Left behind in that dream: {listed([each.name for each in leaving])}.", "hint")


def name_mark(turn: Turn, name: str) -> None:
    """Make or rename the Mark's card. If a card already has that name, it becomes the Mark's."""
    cards, mark = turn.state.all(Card), card_with_role(turn.state, "mark")
    prepared = next((card for card in cards if same_name(card.name, name)), None)
    name = unused_name(name, [each.name for each in sheets_in(turn.state) if each != mark])
    if prepared:
        retire_mark(turn)
        copy_fields(turn, _MARK_FIELDS, turn.change(prepared, role="mark", pin=True))
    elif not fold(name):
        retire_mark(turn)
    elif mark:
        turn.change(mark, name=name)
    else:
        card = Card(name=name, kind="person", role="mark", pin=True, shared=False)
        copy_fields(turn, _MARK_FIELDS, add_card(turn, card))


class AddOccupant(NewFoe, tag="add-foe"):
    """Bring in an Occupant of the dream. Give it a weapon on its card."""

    lucidity: AetherRating = 0
    mentality: AetherRating = 0
    empathy: AetherRating = 0
    traits: Annotated[tuple[str, ...], OptionSpec(most=500, one_line=True)] = ()
    open_numbers: Annotated[bool, OptionSpec("The players see its Æthers"), UNDER_MORE] = False

    def fields(self, state: State) -> Sequence[Field]:
        secret, name_of = not self.open_numbers, rules_in(state).name_of
        aethers = (
            Clock(name=name_of(each), role=each, value=getattr(self, each), own_secret=secret)
            for each in AETHERS
        )
        traits = Checklist(name="Traits", role="traits", lines=self.traits)
        return (CONDITIONS_FIELD, traits, *aethers)
