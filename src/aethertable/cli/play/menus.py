"""Guided play: a whole evening from one terminal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text

from aethertable import urls
from aethertable.cli import output
from aethertable.cli.common import server_address
from aethertable.cli.play import glance
from aethertable.cli.play.prompts import ask_field, ask_text, choose, show_refusal
from aethertable.cli.play.unsent import UnsentTexts
from aethertable.cli.views import card_lines, recap_lines, search_lines, show_table
from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Character, Seat, TableInfo
from aethertable.engine.model.state import State
from aethertable.engine.ui.guide import Step
from aethertable.engine.ui.panels import Panel
from aethertable.features.cards.panels import card_panel
from aethertable.features.cards.records import Card
from aethertable.features.reference import all_rules
from aethertable.host.seats import seat_for
from aethertable.host.tables import Host
from aethertable.present.forms.fields import FormField
from aethertable.present.forms.open_form import OpenForm, offer_data
from aethertable.present.forms.preview import FormPreview, remedy_for
from aethertable.present.notebook.cards import listed_cards
from aethertable.present.story import entry_text
from aethertable.present.story.latest import invitations
from aethertable.present.story.recap import is_returning
from aethertable.present.table import views
from aethertable.present.table.guide import guide
from aethertable.present.table.own_rolls import OwnRoll, newest_first, own_rolls, replaceable_rolls
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed

Menu = list[tuple[str, Callable[[], object]]]

_LAST_TOLD = 3


class Menus:
    def __init__(self, host: Host, table: str, player: str | None) -> None:
        self.host, self.id = host, table
        seat = None if player is None else seat_for(host, table, player)
        self.table = host.seen_by(host.head(table), seat)
        self.game = self.table.game
        self._told = max(self.table.state.seq - _LAST_TOLD, 0)
        self._put_off: set[str] = set()
        self._over = False
        self.unsent = UnsentTexts(self._play)
        self._last_opened = ""
        """The id of the sheet that stays in view."""

    @property
    def seat(self) -> Seat | None:
        return self.table.seat

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def _maker(self) -> Seat:
        """The seat that forms are drawn for."""
        return self.seat or self.state.gm or self.state.seats[0]

    def run(self) -> None:
        show_table(self.table)
        if is_returning(self.table):
            output.show(*recap_lines(self.table))
        while not self._over:
            self._catch_up()
            try:
                self._next_step()
            except Refusal as refusal:
                show_refusal(refusal)

    def _catch_up(self) -> None:
        """Tell what has happened since the last menu, here or on anyone's phone."""
        self.table = self.host.seen_by(self.host.head(self.id), self.seat)
        for entry in entry_text.visible_entries(self.table, self._told):
            output.show(output.entry(self.game, entry))
        self._told = self.table.state.seq

    # Menus

    def _next_step(self) -> None:
        state, seat = self.state, self.seat
        questions = newest_first(views.questions(self.game, state), own_rolls(state, seat))
        paused = state.the(TableInfo).held
        for asked in questions:
            if not paused and asked.id not in self._put_off and (not seat or seat in asked.askees):
                self._answer(asked)
                return
        menu: Menu = []
        if paused:
            menu.append(("Resume play", partial(self._play, {"move": "resume"})))
        menu += [(f"Answer: {each.prompt}", partial(self._answer, each)) for each in questions]
        menu += self.unsent.menu()
        steps = guide(self.table)
        menu += [(each.label, partial(self._take, each, {})) for each in invitations(self.table)]
        menu += [
            (f"→ {step.label}", partial(self._follow, step)) for step in steps[: glance.MOST_STEPS]
        ]
        for character in sorted(state.all(Character), key=lambda c: not seat or c.owner != seat.id):
            sheet = views.sheet(self.game, state, character)
            label = " · ".join(filter(None, (sheet.title, sheet.summary)))
            menu.append((label, partial(self._sheet, character, sheet)))
        menu.append(("New character", self._new_character))
        menu += [(each.title, partial(self._panel, each)) for each in views.board(self.game, state)]
        menu += [("Notebook", self._notebook)]
        menu += [self._listed(name) for name in ("free-roll", "note", "say", "scene")]
        menu += [
            ("Undo", self._undo),
            ("Show the table", partial(show_table, self.table)),
            ("More…", partial(self._more, {})),
            ("Help with the rules", self._rules),
            ("Look for news", lambda: None),
            ("Quit", partial(setattr, self, "_over", True)),
        ]
        choose("What next?", menu, [*self._in_view(), *glance.guide(steps)])()

    def _in_view(self) -> list[Text]:
        """The sheet that was last opened, or the seat's own, or else the whole party."""
        everyone = [each for each in self.state.all(Character) if each.in_play]
        meant = [each for each in everyone if each.id == self._last_opened]
        meant = (
            meant
            or [each for each in everyone if not self.seat or each.owner == self.seat.id]
            or everyone
        )
        sheets = [views.sheet(self.game, self.state, each) for each in meant[: glance.MOST_LINES]]
        return glance.sheet(sheets[0]) if len(sheets) == 1 else glance.party(sheets)

    def _follow(self, step: Step) -> None:
        character = self.state.find(step.place)
        panels = {each.id: each for each in views.board(self.game, self.state)}
        if step.offer:
            self._take(step.offer, {})
        elif isinstance(character, Character):
            self._sheet(character, views.sheet(self.game, self.state, character))
        elif step.place in panels:
            self._panel(panels[step.place])
        else:
            {"start": self._new_character, "notebook": self._notebook, "invite": self._invite}[
                step.place
            ]()

    def _invite(self) -> None:
        link = urls.invite(server_address(self.host), self.id, self.host.head(self.id).invite)
        output.show(output.text(f"While aethertable serve is running, they join at {link}"))

    def _pick(self, prompt: str, menu: Menu) -> None:
        choose(prompt, [*menu, ("Back", lambda: None)], self._in_view())()

    def _listed(self, name: str, **settled: Any) -> tuple[str, Callable[[], object]]:
        return self.game.form(name).title, partial(self._make, name, settled)

    def _offers(self, panel: Panel, **settled: Any) -> Menu:
        runs = views.has_gm_powers(self.game, self.seat)
        return [
            (
                f"{beside}: {offer.label}" if beside else offer.label,
                partial(self._take, offer, settled),
            )
            for beside, offer in panel.offers()
            if runs or not offer.gm_only
        ]

    def _sheet(self, character: Character, sheet: Panel) -> None:
        self._last_opened = character.id
        output.show(output.panel(sheet, self.state.player_of(character) or "Nobody") or "")
        more = partial(self._more, {"character": character.ref})
        self._pick(character.name, [*self._offers(sheet, character=character.ref), ("More…", more)])

    def _panel(self, panel: Panel) -> None:
        output.show(output.panel(panel) or "")
        self._pick(panel.title, self._offers(panel))

    def _notebook(self) -> None:
        menu: Menu = [
            ("Search", lambda: output.show(*search_lines(self.table, ask_text("Words to find")))),
            ("Recap", lambda: output.show(*recap_lines(self.table))),
            *map(self._listed, ("write-card", "import-cards")),
        ]
        menu += [(card.name, partial(self._card, card)) for card in listed_cards(self.state)]
        self._pick("Notebook", menu)

    def _card(self, card: Card) -> None:
        output.show(*card_lines(self.table, card))
        self._pick(card.name, self._offers(card_panel(self.game, self.state, card)))

    def _rules(self) -> None:
        rules = all_rules(self.game).values()
        menu: Menu = [(each.title, partial(output.show, *output.rule(each))) for each in rules]
        self._pick("Which topic?", menu)

    def _more(self, settled: Mapping[str, Any]) -> None:
        """A character's other moves, or else the table's."""
        names = [
            name
            for name in views.open_moves(self.table)
            if ("character" in options_of(self.game.moves[name])) == bool(settled)
            and name not in ("answer", "create-character")
        ]
        self._pick("More", [self._listed(name, **settled) for name in names])

    def _new_character(self) -> None:
        player = self.seat.name if self.seat else None
        if player is None:
            seats = [(seat.name, seat.name) for seat in self.state.seats]
            player = choose("Who will play them?", [*seats, ("A new player", "")])
            player = player or ask_text("The player's name")
        menu: Menu = [
            (f"{move.name}: {about}", partial(self._play, move.as_data(), player))
            for about, move in views.ready_made(self.game, self.state)
        ]
        own = partial(self._make, "create-character", {}, player)
        importing = partial(self._make, "import-character", {}, player)
        if player.strip():
            self._pick("Start from", [*menu, ("Make your own", own), ("A file", importing)])

    def _undo(self) -> None:
        menu: Menu = []
        for seen in reversed(entry_text.visible_entries(self.table, self.table.seq - 30)):
            move: dict[str, Any] = {"entry": seen.entry.seq, "rewind": True}
            headline = f"Move {seen.entry.seq}: {seen.entry.headline[:60]}"
            if seen.redoable:
                menu.append((f"Redo. {headline}", partial(self._rewrite, move | {"move": "redo"})))
            elif seen.undoable and not seen.entry.asks_for_dice:
                menu.append((headline, partial(self._rewrite, move | {"move": "undo"})))
        self._pick("Undo which move?", menu)

    def _rewrite(self, data: Mapping[str, Any]) -> None:
        """Ask first, if it would take back more than this seat's own move."""
        preview = self.table.preview(self.game.decode(data))
        if preview.warnings:
            output.show(*output.preview(preview))
            if not choose("And so?", [("Leave it", False), ("Go ahead", True)]):
                return
        self._play(data)

    # Moves

    def _take(self, offer: Offer, settled: Mapping[str, Any]) -> None:
        data = offer_data(self.game, offer, settled)
        if offer.instant:
            self._play(data)
        else:
            self._make(offer.move, data)

    def _make(self, move: str, settled: Mapping[str, Any], player: str | None = None) -> None:
        """Ask for what is required, then show the odds beside everything that can be changed."""
        form = OpenForm(
            self.table, self._maker, {"move": move, **settled}, opened_at=self.table.seq
        )
        for name, option in options_of(form.form.move).items():
            # The sheet decides what else there is to pick.
            if (option.required or name == "on") and name in form.fields:
                answer = ask_field(form.fields[name].holding(None))
                if option.required and answer is None:
                    return
                form = replace(form, settled={**form.settled, name: answer})
        self._finish(form, settled, player)

    def _finish(self, form: OpenForm, settled: Mapping[str, Any], player: str | None) -> None:
        """Offer the form's buttons and fields, until the move is made or the form is left."""
        made = False
        try:
            while not made:
                form = replace(form, table=self.table, seat=self._maker)
                preview = form.preview()
                _show_outlook(preview)
                menu: list[tuple[str, FormField | Offer | dict[str, Any] | None]] = [
                    (label, form.data | added) for label, added in preview.buttons
                ]
                for each in form.fields.values():
                    menu.append((f"{each.option.label}: {each.show(each.value)[:40]}", each))
                menu += [(each.label, each) for each in (*preview.preview.offers, *form.related)]
                match chosen := choose(preview.heading, [*menu, ("Back", None)], self._in_view()):
                    case FormField():
                        form = form.with_value(chosen.option.name, ask_field(chosen))
                    case Offer():
                        self._take(chosen, {})
                        return
                    case None:
                        return
                    case _:
                        made = self._play(chosen, player)
        finally:
            if not made:
                again = partial(self._finish, form, settled, player)
                self.unsent.keep(form.form.title, form.written_text(ignoring=settled), again)

    def _answer(self, asked: views.OpenQuestion) -> None:
        self._put_off.add(asked.id)
        seq = self.table.seq
        data: dict[str, Any] = {"move": "answer", "question": asked.id}
        prompt = f"For {listed([seat.name for seat in asked.askees], 'or')}: {asked.prompt}"
        output.show(*output.preview(asked.preview))
        earlier = replaceable_rolls(asked.id, own_rolls(self.state, self.seat))
        if asked.dice and earlier and self._replace(asked, earlier):
            self._put_off.discard(asked.id)
            return
        while asked.dice and (
            faces := ask_text(f"{asked.prompt}. Type the faces, or Enter to roll or cancel")
        ):
            if self._play(data | {"dice": faces}):
                return
            if self.table.seq != seq:
                self._put_off.discard(asked.id)
                return
        menu: list[tuple[str, Any]] = []
        for each in asked.choices:
            menu.append((f"{each.label} ({each.hint})" if each.hint else each.label, each))
            if each.chart:
                output.show(output.text(each.label, "cyan"), output.chart(each.chart))
        if asked.text_label:
            menu.append((f"Add words: {asked.text_label}", "words"))
        if asked.may_add:
            menu.append(("Add to it…", "add"))
        typed = {"text": "", "description": ""}
        try:
            self._choose_answer(asked, prompt, menu, typed)
        finally:
            self.unsent.keep(asked.text_label, "\n".join(filter(None, typed.values())))

    def _replace(self, asked: views.OpenQuestion, earlier: Sequence[OwnRoll]) -> bool:
        """Offer to call off an earlier roll. Gives whether one was."""
        menu = [(f"Replace the earlier roll ({each.words})", each.question) for each in earlier]
        dropped = choose(asked.prompt, [*menu, ("Make this roll too", "")])
        cancel = {"move": "answer", "question": dropped, "choice": "cancel"}
        return bool(dropped) and self._play(cancel)

    def _choose_answer(
        self,
        asked: views.OpenQuestion,
        prompt: str,
        menu: list[tuple[str, Any]],
        typed: dict[str, str],
    ) -> None:
        """`typed` is left with the words that no answer took."""
        while choice := choose(prompt, [*menu, ("Later", None)], self._in_view()):
            if choice == "add":
                self._make("answer", {"question": asked.id, "choice": "roll"})
                return
            if choice == "words" or (choice.needs_text and not (choice.text or typed["text"])):
                typed["text"] = ask_text(asked.text_label, typed["text"])
            if choice == "words":
                continue
            if asked.description_label:
                typed["description"] = ask_text(asked.description_label, typed["description"])
            words = typed | ({"text": choice.text} if choice.text else {})
            if self._play({"move": "answer", "question": asked.id, "choice": choice.key} | words):
                typed.update(text=typed["text"] if choice.text else "", description="")
                return
            if not (any(typed.values()) and self.state.find(asked.id)):
                return

    def _play(self, data: Mapping[str, Any], player: str | None = None) -> bool:
        seat = self.seat
        try:
            # Phones may have moved the table on while a menu was open here.
            move = self.game.decode({"seen": self.table.seq, **data})
            self.host.play_as(self.id, move, seat.name if seat else player)
        except Refusal as refusal:
            show_refusal(refusal)
            self._catch_up()
            if not (remedy := remedy_for(refusal, seat)):
                return False
            insists = choose("And so?", [("Leave it", False), (remedy.label, True)])
            return insists and self._play({**data, **remedy.options}, player)
        return True


def _show_outlook(outlook: FormPreview) -> None:
    if outlook.still_to_do:
        output.show(output.text(outlook.still_to_do, "cyan"))
    if outlook.refusal:
        output.show(output.text(outlook.refusal, "yellow"))
    output.show(*output.preview(outlook.preview))
