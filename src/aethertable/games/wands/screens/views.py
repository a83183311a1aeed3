"""The keys that the game adds to the JSON of a table and of a criminal."""

from aethertable.engine.model.records import option_values
from aethertable.engine.model.state import State
from aethertable.games.wands.characters import Criminal, helper_names
from aethertable.games.wands.crew import Crew
from aethertable.games.wands.factors import Factor, all_factors, holder_of
from aethertable.games.wands.heists import Heist, actions_left, in_downtime
from aethertable.games.wands.projects import Project
from aethertable.value import Reply


class HeistView(Reply):
    number: int
    name: str
    outcome: str | None


class FactorView(Reply):
    text: str
    holder: str | None
    in_play: bool


class CrewView(Reply):
    crew: dict[str, str]
    heist: HeistView
    factors: dict[str, FactorView]


class ProjectView(Reply):
    name: str
    done: int
    actions: int


class CriminalView(Reply):
    helpers: list[str]
    downtime_actions: int
    projects: list[ProjectView]


def table_view(state: State) -> CrewView:
    heist = state.the(Heist)
    return CrewView(
        crew=option_values(state.the(Crew)),
        heist=HeistView(number=heist.number, name=heist.name, outcome=heist.outcome or None),
        factors={factor.id: _factor_view(state, factor) for factor in all_factors(state)},
    )


def _factor_view(state: State, factor: Factor) -> FactorView:
    holder = holder_of(state, factor)
    name = holder.name if holder else None
    return FactorView(text=factor.text, holder=name, in_play=factor.in_play)


def character_view(state: State, criminal: Criminal) -> CriminalView:
    return CriminalView(
        helpers=helper_names(state, criminal),
        downtime_actions=actions_left(state, criminal) if in_downtime(state) else 0,
        projects=[
            ProjectView(name=each.get_blueprint(state).name, done=each.done, actions=each.actions)
            for each in state.of(criminal, Project)
        ],
    )
