"""The sheet, the table's settings, and the counters that are kept by hand."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec.structs import replace

from aethertable.engine.model.options import (
    ANSWER_LENGTH,
    UNDER_MORE,
    Display,
    OptionSpec,
    shared_options,
)
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character, Settings
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.characters.moves import Correct
from aethertable.features.common.counters import add_to
from aethertable.features.fields.records import Checklist, Clock, Field, Text
from aethertable.text.phrases import listed, signed, titled

Profession = Literal[
    "corsair", "engineer", "envoy", "navigator",
    "scoundrel", "sharpshooter", "surgeon", "wavebinder",
]  # fmt: skip
Action = Literal[
    "channel", "command", "consort", "craft", "maneuver", "perform", "pilot", "remedy",
    "skirmish", "stealth", "study", "sway", "track", "trade", "wreck",
]  # fmt: skip
ACTIONS: tuple[Action, ...] = get_args(Action)
Attribute = Literal["wits", "grit", "willpower"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
WITS_ACTIONS: tuple[Action, ...] = ("channel", "study", "track", "trade", "craft")

Dots = Annotated[int, OptionSpec(most=5)]
# The chapters that limit these are not available, so the bound is only a guard against typos.
MOST_TALLY = 9_999
Tally = Annotated[int, OptionSpec(most=MOST_TALLY), UNDER_MORE]
DarkMark = Annotated[int, OptionSpec(label="Dark Mark", most=MOST_TALLY), UNDER_MORE]
Twists = Annotated[int, OptionSpec(label="Twists of Fate", most=MOST_TALLY), UNDER_MORE]
Scars = Annotated[tuple[str, ...], OptionSpec(most=ANSWER_LENGTH), UNDER_MORE]

Detail = Annotated[str, OptionSpec(most=2_000, one_line=True), UNDER_MORE]
ResistDice = Literal["pool", "bonus", "attribute"]


class HoistSettings(Settings, tag="settings"):
    resist_dice: Annotated[
        ResistDice,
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
    channel: Dots = 0
    wits: Dots = 0
    grit: Dots = 0
    willpower: Dots = 0
    command: Dots = 0
    consort: Dots = 0
    craft: Dots = 0
    maneuver: Dots = 0
    perform: Dots = 0
    pilot: Dots = 0
    remedy: Dots = 0
    skirmish: Dots = 0
    stealth: Dots = 0
    study: Dots = 0
    sway: Dots = 0
    track: Dots = 0
    trade: Dots = 0
    wreck: Dots = 0
    stress: Tally = 0
    harm: Tally = 0
    dark_mark: DarkMark = 0
    twists: Twists = 0
    scars: Scars = ()
    lost: Annotated[bool, OptionSpec("Lost for ever in the Etherwave"), UNDER_MORE] = False

    @property
    def in_play(self) -> bool:
        return not self.lost

    def rating(self, name: str) -> int:
        dots: int = getattr(self, name)
        return dots


class SailorMove(CharacterMove, kw_only=True):
    def sailor(self, state: State) -> Sailor:
        return state.by_ref(Sailor, self.character)


def check_not_lost(turn: Turn, sailor: Sailor) -> None:
    if sailor.lost:
        turn.forbid("lost", f"{sailor.name} is lost in the Etherwave.")


def suggested_wits(sailor: Sailor) -> Preview:
    wits = sum(sailor.rating(action) > 0 for action in WITS_ACTIONS)
    actions = listed([titled(action) for action in WITS_ACTIONS])
    why = f"Wits would be {wits}: one for each of {actions} that has a dot."
    return Preview(steps=(("Suggested", why),) if wits != sailor.wits else ())


class CorrectSailor(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def preview(self, state: State) -> Preview:
        touched = not self.values().keys().isdisjoint(WITS_ACTIONS)
        sailor = replace(state.by_ref(Sailor, self.character), **self.values())
        return suggested_wits(sailor) if touched else Preview()


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a character: a profession, and ratings from 0 to 5."""

    profession: Annotated[Profession, OptionSpec("It limits what you can cast")] = "corsair"
    channel: Annotated[int, OptionSpec("Casting needs a dot", most=5)] = 0
    wits: Annotated[int, OptionSpec("Resists a spell's Stress", most=5)] = 0
    grit: Dots = 0
    willpower: Annotated[int, OptionSpec("Passes a spell's Stress on", most=5)] = 0
    command: Dots = 0
    consort: Dots = 0
    craft: Dots = 0
    maneuver: Dots = 0
    perform: Dots = 0
    pilot: Dots = 0
    remedy: Dots = 0
    skirmish: Dots = 0
    stealth: Dots = 0
    study: Dots = 0
    sway: Dots = 0
    track: Dots = 0
    trade: Dots = 0
    wreck: Dots = 0
    stress: Tally = 0
    harm: Tally = 0
    dark_mark: DarkMark = 0
    twists: Twists = 0
    scars: Scars = ()
    culture: Detail = ""
    bloodline: Detail = ""
    background: Detail = ""
    motivation: Annotated[str, OptionSpec("In one sentence", most=2_000), UNDER_MORE] = ""
    abilities: Annotated[
        tuple[str, ...], OptionSpec(label="Special abilities", most=500, one_line=True), UNDER_MORE
    ] = ()
    gear: Annotated[tuple[str, ...], OptionSpec(most=500, one_line=True), UNDER_MORE] = ()
    load: Annotated[Literal["light", "normal", "heavy"] | None, OptionSpec(), UNDER_MORE] = None
    xp: Annotated[int, OptionSpec(label="XP", most=MOST_TALLY), UNDER_MORE] = 0
    xp_trigger: Annotated[
        str, OptionSpec("Your profession's own", label="XP trigger", most=2_000), UNDER_MORE
    ] = ""

    def fields(self) -> Sequence[Field]:
        load = titled(self.load or "")
        return (
            Checklist(name="Special abilities", role="abilities", lines=self.abilities),
            Checklist(name="Gear", role="gear", lines=self.gear),
            Text(name="Load", role="load", text=load, choices=("Light", "Normal", "Heavy")),
            Clock(name="XP", role="xp", value=self.xp),
            Text(name="XP trigger", role="xp-trigger", text=self.xp_trigger),
            Text(name="Culture", role="culture", text=self.culture),
            Text(name="Bloodline", role="bloodline", text=self.bloodline),
            Text(name="Background", role="background", text=self.background),
            Text(name="Motivation", role="motivation", text=self.motivation),
        )

    def preview(self, state: State) -> Preview:
        return suggested_wits(Sailor(owner="", **shared_options(self, Sailor)))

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
        sailor, counter = self.sailor(turn.state), self.counter.replace("-", "_")
        now = add_to(turn, sailor, **{counter: self.by}).rating(counter)
        turn.require_change()
        moved = now - sailor.rating(counter)
        deed = f"marks {signed(moved)}" if moved > 0 else f"takes off {-moved}"
        stop = "" if moved == self.by else f", and it stops at {now}"
        turn.say(f"{sailor.name} {deed} {COUNTERS[self.counter]}{stop}.")
