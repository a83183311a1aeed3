"""Long-term projects: Summoning, Vessel, and those that a table writes."""

from typing import Annotated

from msgspec import Meta

from aethertable.engine.model.options import UNDER_MORE, Lookup, Name, OptionSpec, StoredId
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import CharacterId, Named, Record, match_record
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.roles import add_number, lines_of, number_of
from aethertable.games.wands.characters import Action, Criminal, CriminalMove, in_campaign
from aethertable.games.wands.downtime import require_campaign, take_actions, take_intel
from aethertable.games.wands.heists import in_downtime, on_a_heist
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.names import fold
from aethertable.text.phrases import counted, titled

Amount = Annotated[int, Meta(ge=0, le=20)]


class Blueprint(Named, tag="blueprint"):
    intel: Amount
    gear: Amount
    actions: Amount
    effect: Annotated[str, Meta(max_length=2_000)]

    limit = 100

    @property
    def price(self) -> str:
        return f"{self.intel} Intel, {self.gear} Gear, {counted(self.actions, 'Downtime Action')}"


PRINTED = {
    "summoning": "A demon adds a die to one Action",
    "vessel": "A body to wake in, once, in place of undeath",
}
"""The effect of each printed project, by its id. The game's file has its price."""
_PARTS = {"Intel": (0, 20), "Gear": (0, 20), "actions": (1, 20)}
PRICES = {f"{titled(id)} {part}": span for id in PRINTED for part, span in _PARTS.items()}


class Project(Record, tag="project"):
    """One character's work on a blueprint, paid for and not yet finished."""

    character: CharacterId
    blueprint: StoredId
    actions: Amount
    done: Amount = 0

    def extra_references(self) -> list[tuple[str, type[Record]]]:
        return [] if self.blueprint in PRINTED else [(self.blueprint, Blueprint)]

    def get_blueprint(self, state: State) -> Blueprint:
        return {each.id: each for each in blueprints(state)}[self.blueprint]


def blueprints(state: State) -> list[Blueprint]:
    def printed(id: str) -> Blueprint:
        intel, gear, actions = (rules_in(state).number(f"{id} {part}") for part in _PARTS)
        return Blueprint(intel, gear, actions, PRINTED[id], id=id, name=titled(id))

    return [*map(printed, PRINTED), *state.all(Blueprint)]


PROJECTS = Lookup("project", lambda state, _: blueprints(state))


def blueprint_called(state: State, name: str) -> Blueprint:
    return match_record(name, blueprints(state), "project")


def find_project(state: State, criminal: Criminal, blueprint: Blueprint) -> Project | None:
    projects = state.of(criminal, Project)
    return next((each for each in projects if each.blueprint == blueprint.id), None)


def _means(state: State, criminal: Criminal) -> tuple[int, int]:
    return len(lines_of(state, criminal, "intel")), number_of(state, criminal, "gear")


def can_pay(state: State, criminal: Criminal, blueprint: Blueprint) -> bool:
    intel, gear = _means(state, criminal)
    return intel >= blueprint.intel and gear >= blueprint.gear


class AddProject(Move, tag="add-project"):
    """Write a long-term project of the table's own."""

    name: Name
    intel: Annotated[int, OptionSpec(most=20)] = 0
    gear: Annotated[int, OptionSpec(most=20)] = 0
    actions: Annotated[int, OptionSpec(label="Downtime Actions", least=1, most=20)] = 1
    effect: Annotated[str, OptionSpec("What it gives", most=2_000)] = ""

    @classmethod
    def available(cls, state: State) -> bool:
        return in_campaign(state)

    def decide(self, turn: Turn) -> None:
        require_campaign(turn.state)
        if fold(self.name) in PRINTED:
            raise Refusal("name-taken", f"The name {self.name} is already in use here.")
        blueprint = Blueprint(self.intel, self.gear, self.actions, self.effect, name=self.name)
        turn.add(blueprint)
        turn.say(f"{turn.seat.name} writes a project, {self.name}: {blueprint.price}.")
        turn.say(self.effect, "prose")


class WorkOnProject(CriminalMove, tag="project"):
    """Spend a Downtime Action on a project. The first one pays its Intel and Gear."""

    project: Annotated[str, OptionSpec(lookup=PROJECTS)]
    action: Annotated[Action | None, OptionSpec("For a Summoning", label="The demon's Action")] = (
        None
    )
    intel: Annotated[
        tuple[str, ...], OptionSpec("Which Intel to pay; the oldest by default"), UNDER_MORE
    ] = ()

    @classmethod
    def available(cls, state: State) -> bool:
        return in_downtime(state)

    def preview(self, state: State) -> Preview:
        blueprint = blueprint_called(state, self.project)
        if project := find_project(state, self.criminal(state), blueprint):
            done = f"{project.done} of {counted(project.actions, 'Downtime Action')}"
            return Preview(blueprint.effect, steps=(("Price", "Already paid"), ("Done", done)))
        return Preview(blueprint.effect, steps=(("Price", blueprint.price),))

    def decide(self, turn: Turn) -> None:
        criminal = self.actor(turn)
        require_campaign(turn.state)
        if on_a_heist(turn.state):
            raise Refusal("heist-on", "Downtime is between heists, and a heist is on.")
        take_actions(turn, criminal, 1)
        blueprint = blueprint_called(turn.state, self.project)
        begun = find_project(turn.state, criminal, blueprint)
        project = begun or self._begin(turn, criminal, blueprint)
        done = turn.change(project, done=project.done + 1).done
        if done < project.actions:
            turn.say(f"{criminal.name} works on {blueprint.name}: {done} of {project.actions}.")
        else:
            turn.remove(project)
            self._finish(turn, turn.latest(criminal), blueprint)

    def _begin(self, turn: Turn, criminal: Criminal, blueprint: Blueprint) -> Project:
        if not can_pay(turn.state, criminal, blueprint):
            intel, gear = _means(turn.state, criminal)
            raise Refusal(
                "cannot-pay",
                f"{blueprint.name} costs {blueprint.intel} Intel and {blueprint.gear} Gear, and"
                f" {criminal.name} has {intel} and {gear}.",
            )
        if len(self.intel) > blueprint.intel:
            raise Refusal("invalid", f"{blueprint.name} costs only {blueprint.intel} Intel.")
        for topic in (*self.intel, *[""] * (blueprint.intel - len(self.intel))):
            take_intel(turn, turn.latest(criminal), topic)
        add_number(turn, criminal, "gear", -blueprint.gear)
        return turn.add(Project(criminal.id, blueprint.id, blueprint.actions))

    def _finish(self, turn: Turn, criminal: Criminal, blueprint: Blueprint) -> None:
        if blueprint.id == "summoning":
            if self.action is None:
                raise Refusal("invalid", "Say which Action the demon helps with.")
            action = rules_in(turn.state).name_of(self.action)
            turn.say(f"{criminal.name} summons a demon, who helps with {action}.")
            turn.change(criminal, companions=(*criminal.companions, self.action))
        elif blueprint.id == "vessel":
            turn.say(f"{criminal.name} finishes a Vessel.")
            turn.change(criminal, vessels=criminal.vessels + 1)
        else:
            turn.say(f"{criminal.name} finishes {blueprint.name}.")
            turn.change(criminal, works=(*criminal.works, blueprint.name))
