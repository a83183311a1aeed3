"""`TurnScope`: a scope that reads every secret, and guards whatever it shows."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from aethertable.engine.model.audiences import is_within, sees
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.records import Sheet
from aethertable.engine.rules.turn import Turn
from aethertable.refusal import Refusal
from aethertable.rulesets.language.formulas import holds
from aethertable.rulesets.language.texts import Wording
from aethertable.rulesets.limits import Work
from aethertable.rulesets.model import Condition, Rules
from aethertable.rulesets.sheets.scope import Held, Place, Scope

T = TypeVar("T")


class WouldShowSecret(Refusal):
    def __init__(self) -> None:
        super().__init__("secret", "That would show a number that is secret.")


class TurnScope(Scope):
    """A `when` may judge by any number. What people read goes through `shown` or `written`."""

    def __init__(
        self,
        rules: Rules,
        turn: Turn,
        sheet: Sheet | None,
        held: dict[str, Held] | None = None,
        work: Work | None = None,
    ) -> None:
        super().__init__(rules, turn, sheet, held, work)
        self.turn = turn
        self.may_hide_entry = True
        """False for a trigger, which must not make someone else's move a secret."""

    @property
    def sheet_audience(self) -> Audience:
        return self.sheet.audience if self.sheet else None

    @property
    def is_sheet_known(self) -> bool:
        """Whether the entry's readers know of the sheet. A trigger may fire on a hidden card."""
        return is_within(self.turn.audience, self.sheet_audience)

    def _forget_reads(self) -> None:
        self.known_to, self.kept_to, self.has_read_secret = None, None, False

    def marked(self, held: Held) -> Held:
        """Make a value as secret as whatever was last worked out."""
        return replace(held, kept_to=self.kept_to, is_secret=self.has_read_secret)

    def shown(self, work_out: Callable[[], T]) -> T:
        """Work out something that the readers of the entry will see.

        If it uses a secret that the mover knows, the entry becomes as secret.
        """
        self._forget_reads()
        try:
            return work_out()
        finally:
            # A refusal can quote the numbers too, as when they make dice that cannot be rolled.
            self._keep_entry_within(self.known_to)

    def _keep_entry_within(self, audience: Audience) -> None:
        if not is_within(self.turn.audience, audience):
            if not (self.may_hide_entry and sees(self.turn.seat, audience)):
                raise WouldShowSecret
            self.turn.keep_within(audience)

    def written(self, work_out: Callable[[], T], place: Place, is_number: bool = False) -> T:
        """Work out a value for a field, or for a sheet's status, however secret the entry is.

        A number may come from a hidden card that the mover named, so that its rewards land.
        """
        self._forget_reads()
        try:
            result = work_out()
        except Refusal:
            if not sees(self.turn.seat, self.known_to):
                raise WouldShowSecret from None
            raise
        # A field that is hidden only along with its card is revealed when the card is shown.
        stays_hidden = place.own or (place.field and place.field.has_own_audience)
        if self.has_read_secret and not stays_hidden:
            raise WouldShowSecret
        is_status = not (place.rule or place.field or place.own)
        readers = place.sheet.audience if place.sheet and is_status else self.audience_of(place)
        may_use_card = is_number and sees(self.turn.seat, self.known_to)
        if not is_within(readers, self.kept_to if may_use_card else self.known_to):
            raise WouldShowSecret
        return result

    def words_or_outline(self, text: Wording) -> str:
        """Fill in a text or, if that would show a secret, leave the names in it."""
        return self.words_if_open(text) or text.outline

    def words_if_open(self, text: Wording) -> str:
        """Fill in a text, unless that would show a secret."""
        try:
            return self.shown(lambda: text.filled_in(self))
        except WouldShowSecret:
            return ""

    def meets(self, condition: Condition) -> bool:
        """Test something for which the mover may be refused. That never depends on a secret."""
        self.known_to = None
        is_met = holds(condition.formula, self)
        if not sees(self.turn.seat, self.known_to):
            raise WouldShowSecret
        return is_met

    def require(self, condition: Condition | None, what: str) -> None:
        """Refuse a move or an option that is not open."""
        if condition and not self.meets(condition):
            own = condition.refusal and self.words_or_outline(condition.refusal)
            self.turn.forbid(condition.code, own or f"{what} needs {condition.needs}.")
