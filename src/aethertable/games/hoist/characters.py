"""Sailors, apart from the fields that the game's file gives them, and the table's settings."""

from typing import Annotated, Literal

from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character, Settings
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.characters.moves import Correct
from aethertable.features.fields.records import Clock
from aethertable.features.fields.roles import add_number, field_of, number_of
from aethertable.games.hoist.attributes import suggested_attributes
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import signed

Profession = Literal[
    "corsair", "engineer", "envoy", "navigator",
    "scoundrel", "sharpshooter", "surgeon", "wavebinder",
]  # fmt: skip


class HoistSettings(Settings, tag="settings"):
    resist_dice: Annotated[
        Literal["pool", "bonus", "attribute"],
        OptionSpec("How to read 2d6+Wits and 2d6+Willpower"),
        Display(
            place="more",
            hints={
                "pool": "The highest of 2 + Wits dice",
                "bonus": "The higher of 2d6, plus Wits",
                "attribute": "The highest of Wits dice",
            },
        ),
    ] = "pool"
    special_spells: Annotated[
        Literal["anyone", "by-profession"],
        OptionSpec("Who may try gates, teleportation and resurrection"),
        Display(
            place="more",
            hints={
                "anyone": "Anyone with a dot in Channel",
                "by-profession": "Only the professions that the book names",
            },
        ),
    ] = "anyone"
    drain_mark: Annotated[
        Literal["always", "on-complication"],
        OptionSpec("When passing the cost to the living brings a Dark Mark"),
        UNDER_MORE,
    ] = "always"


class Sailor(Character, tag="character"):
    profession: Annotated[Profession, OptionSpec()] = "corsair"
    lost: Annotated[bool, OptionSpec("Lost for ever in the Etherwave"), UNDER_MORE] = False

    @property
    def in_play(self) -> bool:
        return not self.lost

    def why_out_of_play(self, state: State) -> tuple[str, str] | None:
        return ("lost", f"{self.name} is lost in the Etherwave.") if self.lost else None


class SailorMove(CharacterMove, kw_only=True):
    def sailor(self, state: State) -> Sailor:
        return state.by_ref(Sailor, self.character)


def mark(turn: Turn, sailor: Sailor, role: str, amount: int) -> None:
    """Add a cost to a counter. If the file lets it hold no more, say what is left over."""
    wanted = number_of(turn.whole, sailor, role) + amount
    add_number(turn, sailor, role, amount)
    if (over := wanted - number_of(turn.whole, sailor, role)) > 0:
        name = rules_in(turn.whole).name_of(role)
        turn.say(f"{sailor.name}: {name} stops at its most, with {over} left over.", "warning")


class CorrectSailor(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def preview(self, state: State) -> Preview:
        return suggested_attributes(rules_in(state), self, self.current_values(state))


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a character: a profession, and dots. Casting needs a dot in Channel."""

    profession: Annotated[Profession, OptionSpec("It limits what you can cast")] = "corsair"

    def preview(self, state: State) -> Preview:
        return suggested_attributes(rules_in(state), self, {})

    def decide(self, turn: Turn) -> None:
        sailor = self.add(turn, Sailor)
        turn.say(f"{sailor.name} the {sailor.profession.title()} comes aboard.")


COUNTERS = {
    "stress": "Stress",
    "harm": "Harm",
    "dark-mark": "Dark Mark",
    "twists": "Twists of Fate",
}


class Adjust(SailorMove, tag="adjust"):
    """Add to Stress, Harm, the Dark Mark or Twists of Fate, or clear some with a minus."""

    counter: Annotated[
        Literal["stress", "harm", "dark-mark", "twists"], OptionSpec(labels=COUNTERS)
    ]
    by: Annotated[int, OptionSpec(least=-999, most=999)] = 1

    repeatable = True

    def decide(self, turn: Turn) -> None:
        sailor = self.sailor(turn.state)
        if (counter := field_of(turn.state, sailor, Clock, self.counter)) is None:
            raise Refusal("not-found", f"{sailor.name} has no {COUNTERS[self.counter]}.")
        turn.keep_within(counter.audience)
        add_number(turn, sailor, self.counter, self.by)
        turn.require_change()
        now = turn.latest(counter).value
        moved = now - counter.value
        deed = f"marks {signed(moved)}" if moved > 0 else f"takes off {-moved}"
        stop = "" if moved == self.by else f", and it stops at {now}"
        turn.say(f"{sailor.name} {deed} {counter.name}{stop}.")
