"""The move `correct`, which in Wands also sets Downtime Actions and the progress of projects."""

from typing import Annotated, Any

from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.moves import Correct
from aethertable.games.wands.characters import UNDER_MORE_IN_CAMPAIGN, Criminal, check_stress
from aethertable.games.wands.heists import MOST_ACTIONS, actions_each, actions_left, in_downtime
from aethertable.games.wands.projects import PROJECTS, Project, blueprint_called, find_project
from aethertable.refusal import Refusal
from aethertable.text.phrases import counted


class CorrectCriminal(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    downtime_actions: Annotated[
        int | None,
        OptionSpec(label="Downtime Actions left", most=MOST_ACTIONS),
        Display(when=lambda state, _: in_downtime(state), place="more"),
    ] = None
    project: Annotated[
        str, OptionSpec("To set its progress", lookup=PROJECTS), UNDER_MORE_IN_CAMPAIGN
    ] = ""
    progress: Annotated[
        int | None,
        OptionSpec("Actions spent on that project; 0 drops it", most=19),
        UNDER_MORE_IN_CAMPAIGN,
    ] = None

    def current_values(self, state: State) -> dict[str, Any]:
        criminal = state.by_ref(Criminal, self.character)
        held = super().current_values(state) | {"downtime_actions": actions_left(state, criminal)}
        if self.project:
            project = find_project(state, criminal, blueprint_called(state, self.project))
            held["progress"] = project.done if project else 0
        return held

    def set_values(self, turn: Turn) -> None:
        criminal = turn.state.by_ref(Criminal, self.character)
        super().set_values(turn)
        if self.downtime_actions not in (None, actions_left(turn.state, criminal)):
            self._set_actions_left(turn, criminal, self.downtime_actions or 0)
        if self.progress is not None:
            self._set_progress(turn, criminal, self.progress)

    def finish(self, turn: Turn) -> None:
        criminal = turn.state.by_ref(Criminal, self.character)
        if criminal.totals(turn.whole).stress != criminal.totals(turn.before).stress:
            check_stress(turn.whole, criminal)

    def _set_actions_left(self, turn: Turn, criminal: Criminal, left: int) -> None:
        if not in_downtime(turn.state):
            raise Refusal("heist-on", "Downtime is only between a campaign's heists.")
        if left > (each := actions_each(turn.state)):
            raise Refusal("invalid", f"A downtime has only {counted(each, 'Downtime Action')}.")
        turn.say(f"{criminal.name} has {counted(left, 'Downtime Action')} left.", "hint")
        turn.change(criminal, downtime=("corrected",) * (each - left))

    def _set_progress(self, turn: Turn, criminal: Criminal, done: int) -> None:
        if not self.project:
            raise Refusal("invalid", "Say which project has that progress.")
        blueprint = blueprint_called(turn.state, self.project)
        if done >= blueprint.actions:
            takes = counted(blueprint.actions, "action")
            raise Refusal("invalid", f"{blueprint.name} takes {takes}, so that would be finished.")
        project = find_project(turn.state, criminal, blueprint)
        if done == (project.done if project else 0):
            return
        turn.say(f"{blueprint.name} stands at {done} of {blueprint.actions}.", "hint")
        if project is None:
            turn.add(Project(criminal.id, blueprint.id, blueprint.actions, done))
        elif done:
            turn.change(project, done=done)
        else:
            turn.remove(project)
