"""Hacking a spell, so that it works with a skill that the hero has."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from aethertable.dice.odds import Odds, odds_of
from aethertable.dice.sources import Dice
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import (
    UNDER_MORE,
    Display,
    OptionSpec,
    StoredId,
    StoredName,
    StoredText,
    options_of,
)
from aethertable.engine.model.previews import OutcomeLabels, Preview, number_chart, outcome_chart
from aethertable.engine.model.records import Record, Seat, SeatId
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.questions import Choice, Question, withdraw
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.presence import seats_here
from aethertable.games.seacat.heroes.corruption import corrupt
from aethertable.games.seacat.heroes.d20_tests import Terms, Test
from aethertable.games.seacat.library.catalogue import give_spell, require_unused, spell_names
from aethertable.games.seacat.records.calendar import WEEK, Time
from aethertable.games.seacat.records.heroes import Hero, SeacatSettings, Skill, skill_called
from aethertable.games.seacat.records.numbers import Handful
from aethertable.games.seacat.records.spells import (
    KnownId,
    KnownSpell,
    Spell,
    SpellMove,
    spell_of,
    spells_of,
)
from aethertable.games.seacat.time.tasks import Task, begin_task, overlap_warnings, require_not_busy
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import band_for, band_labels, tell_band
from aethertable.rulesets.cores.registry import rules_in
from aethertable.rulesets.model import OutcomeRule, Rules
from aethertable.text.names import fold, unused_name
from aethertable.text.phrases import counted

NEVER, NEARLY, WORKS = "1", "12-15", "16"
BARRING = (NEVER, "2-3")


def row_key(key: str) -> str:
    """A file's keys have no signs, but programs know the row that works as 16+."""
    return "16+" if key == WORKS else key


def rows(rules: Rules) -> OutcomeLabels:
    return {row_key(str(key)): label for key, label in band_labels(rules, "Hacking").items()}


def roll_weeks(dice: Dice, rules: Rules) -> int:
    return Handful.named(rules, "Hacking").roll(dice, "Weeks of hacking")


def hacking_test(rules: Rules, bonuses: Terms, insight: bool) -> Test:
    works = (n for n in range(100) if band_for(rules, "Hacking", total=n).result == WORKS)
    test = Test(rules, "Hacking", next(works, 0), bonuses, (("the last try", int(insight)),))
    return test if test.needs else test._replace(against="the hacking table")


def row_of(face: int, test: Test, rules: Rules, settings: SeacatSettings) -> OutcomeRule:
    if settings.naturals == "on" and face in (1, 20):
        return rules.bands["hacking"].outcomes[-1 if face == 1 else 0]
    return band_for(rules, "Hacking", total=face + test.bonus)


def odds_of_rows(test: Test, rules: Rules, settings: SeacatSettings) -> Odds[str]:
    return odds_of(test.roll_d20).map(lambda d20: row_key(row_of(d20, test, rules, settings).key))


def _test_for(state: State, hero: Hero, spell: Spell, bonus: int) -> Test:
    bonuses = (hero.term(state, "thought"), ("bonus", bonus))
    return hacking_test(rules_in(state), bonuses, spell.id in hero.insights)


def _test_preview(state: State, test: Test) -> Preview:
    odds = odds_of_rows(test, rules_in(state), state.the(SeacatSettings))
    chart = outcome_chart("Hacking", odds, rows(rules_in(state)))
    return Preview(steps=(("Test", test.working()),), charts=(chart,))


class Hack(SpellMove, tag="hack"):
    """Spend {@Hacking dice}d{@Hacking die sides} weeks making a spell work with another skill,
    and then test it.
    """

    skill: Annotated[
        str, OptionSpec("The skill to use instead", lookup=on_sheet(Skill)), Display(blank="")
    ] = ""
    bonus: Annotated[int, OptionSpec("For a trait that applies", least=-50, most=50)] = 0
    name: Annotated[str, OptionSpec("For the variant, if it works"), UNDER_MORE] = ""

    def preview(self, state: State) -> Preview:
        hero, rules = self.hero(state), rules_in(state)
        odds = _test_preview(state, _test_for(state, hero, self.known(state)[1], self.bonus))
        weeks = number_chart("Weeks", odds_of(roll_weeks, rules))
        headline = f"{Handful.named(rules, 'Hacking')} weeks, then a test"
        return Preview(headline, odds.steps, overlap_warnings(state, hero), (*odds.charts, weeks))

    def _skill(self, state: State, hero: Hero) -> Skill:
        skills = state.of(hero, Skill)
        if self.skill:
            return state.by_ref(Skill, self.skill)
        if len(skills) != 1:
            fault = "Say which skill to use" if skills else f"{hero.name} needs a skill to use"
            raise Refusal("invalid", f"{fault} in place of the spell's own.")
        return skills[0]

    def decide(self, turn: Turn) -> None:
        hero, (known, spell) = self.hero(turn.state), self.known(turn.state)
        if skill_called(turn.state, hero, spell.skill):
            turn.forbid("skilled", f"{hero.name} has {spell.skill}, so {spell.name} needs no hack.")
        if spell.id in hero.barred:
            turn.forbid("barred", f"{hero.name} can never try to hack {spell.name} again.")
        require_not_busy(turn.state, hero, known, Hacking, HackTest, Variant)
        require_unused(turn.state, self.name)
        skill = self._skill(turn.state, hero)
        turn.say(f"{hero.name} sets out to hack {spell.name} with {skill.name}.")
        weeks = roll_weeks(turn.dice, rules_in(turn.state))
        takes = f"It takes {counted(weeks, 'week')}"
        turn.tell(Outcome("weeks", takes, rule="hacking", total=weeks))
        due = turn.state.the(Time).minutes + weeks * WEEK
        task = Hacking(
            character=hero.id,
            known=known.id,
            due=due,
            bonus=self.bonus,
            skill=skill.name,
            variant=self.name,
        )
        begin_task(turn, task)


class LiftBar(SpellMove, tag="lift-bar"):
    """Let a hero try to hack a spell again, after a test that barred them from it."""

    gm_only = True

    @classmethod
    def available(cls, state: State) -> bool:
        return any(hero.barred for hero in state.all(Hero))

    def decide(self, turn: Turn) -> None:
        hero, spell = self.hero(turn.state), self.known(turn.state)[1]
        if spell.id not in hero.barred:
            raise Refusal("no-change", f"Nothing bars {hero.name} from hacking {spell.name}.")
        turn.say(f"{hero.name} may try to hack {spell.name} again.")
        turn.change(hero, barred=tuple(each for each in hero.barred if each != spell.id))


class Hacking(Task, tag="hacking"):
    skill: StoredName
    bonus: Annotated[int, Meta(ge=-50, le=50)]
    variant: StoredName

    def finish(self, turn: Turn, hero: Hero) -> None:
        turn.say(f"{hero.name} is ready to test the hack of {self.spell(turn.state).name}.")
        test = HackTest(self.skill, self.bonus, self.variant, character=hero.id, known=self.known)
        turn.ask(test)


class HackQuestion(Question, kw_only=True):
    known: KnownId

    rule = "hacking"

    def spell(self, state: State) -> Spell:
        return spell_of(state, self.known)


class HackTest(HackQuestion, tag="hack"):
    skill: StoredName
    bonus: Annotated[int, Meta(ge=-50, le=50)]
    variant: StoredName

    def _test(self, state: State) -> Test:
        return _test_for(state, self.about(state, Hero), self.spell(state), self.bonus)

    def prompt(self, state: State) -> str:
        return f"The weeks are up. Can {self.who(state)} hack {self.spell(state).name}?"

    def choices(self, state: State) -> list[Choice]:
        return [Choice("roll", "Roll the hacking test")]

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        return (self._test(state).working(),)

    def preview(self, state: State) -> Preview:
        return _test_preview(state, self._test(state))

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero, spell = self.about(turn.state, Hero), self.spell(turn.state)
        test = self._test(turn.state)
        turn.say(f"{hero.name} tests the hack of {spell.name}.")
        face = test.roll_d20(turn.dice)
        row = row_of(face, test, rules_in(turn.state), turn.state.the(SeacatSettings))
        insights = tuple(each for each in hero.insights if each != spell.id)
        if row.result == NEARLY:
            insights += (spell.id,)
        barred = (*hero.barred, spell.id) if row.result in BARRING else hero.barred
        turn.change(hero, insights=insights, barred=barred)
        told = row._replace(key=row_key(row.key))
        tell_band(turn, hero, told, test.working(face), "hacking", total=face + test.bonus)
        if row.result == NEVER:
            corrupt(turn, hero, "Mutation")
        elif row.result == WORKS:
            turn.ask(Variant(self.skill, self.variant, character=hero.id, known=self.known))


class Variant(HackQuestion, tag="variant"):
    skill: StoredName
    name: StoredName

    text_label = "Its name"
    longest_text = options_of(Spell)["name"].longest
    description_label = "How it works"

    def _default_name(self, state: State) -> str:
        hero, spell = self.about(state, Hero), self.spell(state)
        wanted = self.name if fold(self.name) else f"{hero.name}'s {spell.name}"[:190]
        return unused_name(wanted, spell_names(state))

    def prompt(self, state: State) -> str:
        spell = self.spell(state)
        return f"{self.who(state)} has a new {spell.name}. Say how it works, and name it."

    def choices(self, state: State) -> list[Choice]:
        name = self._default_name(state)
        return [Choice("name", name, text=name), Choice("name", "Another name", needs_text=True)]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero = self.about(turn.state, Hero)
        name = options_of(Spell)["name"].check(text or self._default_name(turn.state))
        require_unused(turn.state, name)
        variant = replace(self.spell(turn.state), id="", name=name, skill=self.skill, core=False)
        give_spell(turn, hero, replace(variant, album=f"Hacked by {hero.name}"[:200]), "understood")
        known = turn.state.of(hero, KnownSpell)[-1].id
        turn.ask(Quirk(character=hero.id, known=known))
        for seat in seats_here(turn.state):
            if seat.id != hero.owner:
                turn.ask(Suggestion(character=hero.id, known=known, seat=seat.id))

    def take_description(self, turn: Turn, description: str) -> None:
        _, variant = spells_of(turn.state, self.about(turn.state, Hero))[-1]
        turn.say(description, "prose")
        turn.change(variant, description=description)


class Suggestion(HackQuestion, tag="suggestion"):
    seat: SeatId

    text_label = "Your quirk"

    def asked_seats(self, state: State) -> list[Seat]:
        return [seat for seat in state.seats if seat.id == self.seat] or state.seats

    def prompt(self, state: State) -> str:
        return f"Suggest a quirk for {self.spell(state).name}."

    def why_lapsed(self, state: State) -> str:
        seat = state.get(Seat, self.seat)
        return "" if seat in seats_here(state) else f"{seat.name} is not at the table."

    def choices(self, state: State) -> list[Choice]:
        return [Choice("suggest", "Suggest it", needs_text=True), Choice("pass", "Pass")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        player = turn.state.get(Seat, self.seat).name
        if choice == "pass":
            turn.say(f"{player} has no quirk to suggest.")
            turn.say(text, "prose")
            return
        turn.say(f"{player} suggests a quirk for {self.spell(turn.state).name}.")
        turn.say(text, "prose")
        for quirk in turn.state.all(Quirk):
            if quirk.known == self.known:
                turn.change(quirk, suggestions=(*quirk.suggestions, (self.seat, text)))


class Quirk(HackQuestion, tag="quirk"):
    suggestions: Annotated[tuple[tuple[StoredId, StoredText], ...], Meta(max_length=200)] = ()
    """Pairs of a seat's id and the quirk that the seat suggested."""

    text_label = "The quirk"

    def extra_references(self) -> list[tuple[str, type[Record]]]:
        return super().extra_references() + [(seat, Seat) for seat, _ in self.suggestions]

    def prompt(self, state: State) -> str:
        waiting = "" if self.suggestions else " Suggestions will appear here."
        return f"Which quirk does {self.spell(state).name} have?{waiting}"

    def choices(self, state: State) -> list[Choice]:
        return [
            *(
                Choice("pick", text, f"From {state.get(Seat, seat).name}", text)
                for seat, text in self.suggestions
            ),
            Choice("pick", "One that was said aloud", needs_text=True),
            Choice("none", "No quirk"),
        ]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        spell, quirk = self.spell(turn.state), ""
        if choice == "pick":
            if not text and len(self.suggestions) != 1:
                raise Refusal("invalid", "That choice needs text: the quirk.")
            quirk = text or self.suggestions[0][1]
        turn.say(f"{spell.name} has {'its' if quirk else 'no'} quirk.")
        turn.say(quirk or text, "prose")
        turn.change(spell, quirk=quirk)
        for suggestion in turn.state.all(Suggestion):
            if suggestion.known == self.known:
                withdraw(turn, suggestion, "The quirk is settled.")
