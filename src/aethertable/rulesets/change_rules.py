"""The move that gives a table a new version of its rules, and its preview."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from aethertable.dice.sources import Thrower
from aethertable.engine.game import Game
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Ruleset, Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.refusal import Refusal
from aethertable.rulesets.differences.files import (
    NOTHING_IN_PLAY,
    at_most,
    differences,
    story_of_change,
)
from aethertable.rulesets.differences.sheets import misfits, on_sheets
from aethertable.rulesets.files import read_game
from aethertable.rulesets.limits import MOST_CHARACTERS
from aethertable.rulesets.model import Rules
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.sheets.upkeep import keep_sheets, refit_all

_MOST_IN_PREVIEW = 40
_MOST_IN_REFUSAL = 2


class RulesMove(Move, kw_only=True):
    """A move that gives a table new rules, and fits its sheets to them."""

    built_in: ClassVar[Game]
    gm_only = True

    def ruleset(self, state: State) -> Ruleset:
        """The rules that the table would have, checked."""
        raise NotImplementedError

    def rules_in(self, state: State) -> Rules:
        return rules_of(self.built_in, state.the(Ruleset))

    def adopt(self, turn: Turn) -> None:
        ruleset, earlier = self.ruleset(turn.state), self.rules_in(turn.state)
        turn.change(turn.state.the(Ruleset), text=ruleset.text, parent=ruleset.parent)
        refit_all(turn, self.rules_in(turn.whole), earlier)

    def tried_on(self, state: State) -> State:
        """The table as it would be under the new rules."""
        trial = Turn(state, Seat(name="", gm=True), Thrower(), self.rules_in(state).gm_title)
        self.adopt(trial)
        keep_sheets(self.built_in, trial, state)
        return trial.whole


class ChangeRules(RulesMove):
    """Play by a new version of the rules, from a game file. No sheet loses a value."""

    file: Annotated[str, OptionSpec(label="Game file", most=MOST_CHARACTERS, from_file="toml")]

    undone_as = "a change of the rules"

    def ruleset(self, state: State) -> Ruleset:
        """A table keeps the key of the game that it was opened with."""
        game = read_game(self.file, {self.built_in.key: self.built_in})
        return replace(game.ruleset, game=state.the(Ruleset).game)

    def decide(self, turn: Turn) -> None:
        before, ruleset = turn.state.the(Ruleset), self.ruleset(turn.state)
        now = rules_of(self.built_in, ruleset)
        # A new GM would see every secret, and an old one's secrets would belong to nobody.
        if bool(now.gm_title) != bool(turn.gm_title):
            has, fix = (f"a {turn.gm_title}", turn.gm_title) if turn.gm_title else ("no GM", "")
            raise Refusal(
                "invalid", f'This table has {has}; write gm = "{fix}", or start a new table.'
            )
        turn.say(f"{turn.seat.name} changes the rules: {now.title}.")
        for line in story_of_change(self.built_in, before, ruleset) if before != ruleset else ():
            turn.say(line)
        self.adopt(turn)
        # A table that came from a player's export gains the fields that were hidden from them.
        is_same = turn.whole.the(Ruleset) == before
        if is_same and turn.whole.records.keys() == turn.before.records.keys():
            raise Refusal("no-change", "The table already plays by those rules.")

    def terms(self, state: State) -> tuple[str, ...]:
        """The file replaces the table's whole file, with any change that was made meanwhile."""
        return (state.the(Ruleset).text,)

    def why_stale(self, then: State, now: State) -> str:
        news = story_of_change(self.built_in, then.the(Ruleset), now.the(Ruleset))
        lost = (
            "The rules have changed since you looked, and your version would replace that change."
        )
        return " ".join((lost, *news[:_MOST_IN_REFUSAL]))

    def preview(self, state: State) -> Preview:
        before, after = state.the(Ruleset), self.tried_on(state)
        was, now = self.rules_in(state), self.rules_in(after)
        found = at_most(differences(self.built_in, before, after.the(Ruleset)), _MOST_IN_PREVIEW)
        found += on_sheets(was, now, state, after)
        steps = tuple((each.label, each.words) for each in found or [NOTHING_IN_PLAY])
        return Preview(now.title, steps, tuple(misfits(now, after)))
