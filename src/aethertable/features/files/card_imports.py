"""The move that imports notes as cards, with an exported notebook's characters and journal."""

from typing import Annotated, ClassVar, Literal

from aethertable.engine.game import Game
from aethertable.engine.model.audiences import private_audience
from aethertable.engine.model.options import OptionSpec, options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.random_tables import card_fault, tables_on
from aethertable.features.cards.records import Card
from aethertable.features.files.import_changes import apply_import
from aethertable.features.files.import_plans import (
    MOST_IN_PREVIEW,
    MOST_IN_STORY,
    ImportPlan,
    ImportRequest,
    card_names,
    plan_import,
)
from aethertable.features.files.import_previews import preview_import
from aethertable.features.talk.moves import Note as JournalNote
from aethertable.notes.markdown.wikilinks import untied
from aethertable.notes.vaults.reader import NOTES
from aethertable.notes.vaults.uploads import ParsedUpload
from aethertable.refusal import Refusal
from aethertable.text.phrases import counted, printable


class ImportCards(Move):
    """Bring in Markdown files, CSV tables or a zipped Obsidian vault, as cards."""

    markdown: Annotated[
        ParsedUpload,
        OptionSpec(
            "Markdown or CSV files, pictures, or a zipped vault", label="Files", files=NOTES
        ),
    ]
    secret: Annotated[
        bool | None, OptionSpec("By default a card is secret, unless its note says that it is not")
    ] = None
    existing: Annotated[
        Literal["keep", "update"],
        OptionSpec(
            "Where a card has the same name",
            label="Cards already here",
            labels={"keep": "Keep them", "update": "Take the files' text"},
        ),
    ] = "keep"

    game: ClassVar[Game]
    # One tap must not show a whole campaign, for good.
    revealable = False

    def _request(self) -> ImportRequest:
        return ImportRequest(self.game, self.markdown, self.secret, self.existing == "update")

    def preview(self, state: State) -> Preview:
        return preview_import(self._request(), state)

    def decide(self, turn: Turn) -> None:
        plan = plan_import(self._request(), turn.state, turn.seat)
        if not (plan.cards or plan.characters or plan.journal):
            raise self._nothing_to_import(plan)
        turn.keep_options_within(private_audience(turn.seat))
        # Warnings name files that nobody else has been shown. A journal must reach everyone.
        warnings = plan.warnings(MOST_IN_STORY)
        is_for_all = bool(plan.journal or plan.characters) and not self.secret
        if not is_for_all and (warnings or self.secret):
            turn.keep_within(private_audience(turn.seat))
        cards = apply_import(turn, self._request(), plan)
        if is_for_all:
            cards = [card for card in cards if not card.secret]
            unnamed = "Some of the files were left out. The preview of this import names them."
            warnings = [unnamed] if plan.left_out else []
        elif any(card.secret for card in cards):
            turn.keep_within(private_audience(turn.seat))
        imported = f"{counted(len(cards), 'card')}: {card_names(cards, MOST_IN_STORY)}"
        turn.say(f"{turn.seat.name} imports {imported if cards else 'a notebook'}.")
        for warning in (*warnings, *_table_faults(turn.state, cards)):
            turn.say(warning, "warning")
        for passage in plan.journal:
            turn.say(printable(" ".join(passage.by.split())), "hint")
            turn.say(untied(options_of(JournalNote)["text"].check(passage.text)), passage.style)

    def _nothing_to_import(self, plan: ImportPlan) -> Refusal:
        if plan.kept:
            fault = f"Already here with other text: {card_names(plan.kept, MOST_IN_STORY)}"
            return Refusal(
                "no-change", f"{fault}; choose to take the files' text (existing update)."
            )
        if plan.seen_by_others:
            return Refusal("no-change", plan.warnings(MOST_IN_PREVIEW)[-1])
        if plan.left_out and len(plan.left_out) >= len(self.markdown.notes):
            return Refusal("bad-file", printable(plan.left_out[0]))
        if self.markdown.notes or self.markdown.pictures:
            sentences = ("Those cards are all here already.", *plan.warnings(MOST_IN_STORY))
            return Refusal("no-change", " ".join(sentences))
        return Refusal("bad-file", "There is no note or picture in that to make a card of.")


def _table_faults(state: State, cards: list[Card]) -> list[str]:
    """Check only a few tables, since following links is slow and each card shows its own fault."""
    tables = [card for card in cards if card.kind == "table"]
    tables.sort(key=lambda card: not any(each.fault for each in tables_on(card)))
    return [card_fault(state, card, card.audience) for card in tables[:MOST_IN_STORY]]
