"""A position drawn from above: the seats clockwise round the table, the first at the bottom."""

from pathlib import Path

from markupsafe import Markup

from notation import Card, Record, Verb
from notation.cards import ANY, each
from notation.diagnostics import printable
from notation.wording import Catalogue

from ...checking import CheckedGame
from ...results.filled import picked
from ...results.scenes import Scene, face_up
from ...results.seats import seat_of
from ...results.steps import Replay, Step, replay
from ..page import templates
from ..wording import title_of
from ..wording import words as lesson_words
from .layout import CARD_HEIGHT, GAP, Canvas, Column, rank_of

words = Catalogue(Path(__file__).parent)
MARGIN = 14
# The picture's width, by the number of seats on its far side.
WIDTHS = {1: 420, 2: 420, 3: 508, 4: 548}
# The room that the talon takes to the left of the play, and the discard to its right.
SIDE_EMS, SIDE_HEIGHT = 6, 102
_AGAIN = Markup('<svg viewBox="0 0 {} {}" aria-hidden="true"><use xlink:href="#{}"/></svg>')
# Each set of cards that a hand's unknown ones come from, and whose hands those are.
Owners = dict[int, list[str]]


def diagram(
    record: Record | CheckedGame,
    turn: int | None = None,
    *,
    player: str | None = None,
    pick: int | None = None,
    lang: str = "en",
) -> str:
    """The deal, or the position before a turn, as one self-contained SVG.

    It shows every card that the record makes certain; with ``player``, only what he knew; with
    ``pick``, the one deal that this seed draws from those that fit. Raises ``RecordError`` if
    the record is not valid, and ``ValueError`` if it has no such turn or player.
    """
    game = replay(record if pick is None else picked(record, pick))
    caption = [words("caption.deal") if turn is None else words("caption.turn", n=turn)]
    if player is not None:
        game, name = game.seen_by(player), game.record.names(lang)[seat_of(player, game.record)]
        caption.append(words("caption.view", name=name))
    if pick is not None:
        caption.append(words("caption.picked", seed=pick))
    step = game.start if turn is None else _before(game, turn, lang)
    return Diagrams(game, lang).standalone(step, " · ".join(part.say(lang) for part in caption))


def _before(game: Replay, turn: int, lang: str) -> Step:
    """The position in which a turn's first card is played; after the last turn, the final one."""
    last, turns = game.start, [game.start.turn]
    for step in game.steps:
        if step.action is not Verb.DRAWS:
            if step.turn == turn:
                return last
            turns.append(step.turn)
        last = step
    if turn != max(turns) + 1:
        raise ValueError(words("error.no-turn", n=turn, last=max(turns)).say(lang))
    return last


class Diagrams:
    """One game's diagrams. On a page they share their cards, whose names begin with ``id``."""

    def __init__(self, game: Replay, lang: str = "en", id: str = "card") -> None:
        self.game, self.lang, self.id = game, lang, id
        self.names = game.record.names(lang)
        self.trump = game.record.trump.suit
        self.used: set[Card] = set()
        # For each step that has a figure, by its identity: markup that shows that figure again.
        self._again: dict[int, Markup] = {}

    def figure(self, step: Step, title: str) -> Markup:
        """The position after a step, for a page that also holds ``symbols()``.

        What the unknown cards could be is listed at the deal, and not again. A step that has a
        figure already gets a reference to it, which keeps the page small.
        """
        return self._again.get(id(step)) or self._draw(step, title, [])

    def symbols(self) -> Markup:
        """The cards of all the figures drawn so far, as an SVG that takes no room."""
        hidden = '<svg width="0" height="0" style="position:absolute" aria-hidden="true">{}</svg>'
        return Markup(hidden).format(self._render("cards.svg"))

    def standalone(self, step: Step, caption: str) -> str:
        """The position after a step as a file of its own, under the game's title."""
        title = title_of(self.game.record, self.lang)
        drawn = self._draw(step, f"{title}. {caption}", [(title, "title"), (caption, "note")])
        return f"{drawn}\n"

    def _draw(self, step: Step, title: str, heading: list[tuple[str, str]]) -> Markup:
        shown = Scene.after(step)
        seats = range(len(self.names))
        near, far = seats[: len(seats) // 2], seats[len(seats) // 2 :]
        width = WIDTHS[len(far)]
        canvas, page = Canvas(width), Column(MARGIN, width - 2 * MARGIN)

        y = MARGIN if heading else 0
        for text, style in heading:
            y = canvas.write(text, style, page, y)
        table_top = y + GAP + 2
        y = self._lay_side(canvas, step, shown, far, page, table_top + MARGIN)
        y = self._lay_middle(canvas, shown, page, y + MARGIN + GAP)
        y = self._lay_side(canvas, step, shown, near[::-1], page, y + 2 * GAP)
        table_bottom = y + MARGIN + GAP
        candidates = self._candidates(step) if heading or step is self.game.start else {}
        y = self._note_candidates(canvas, candidates, page, table_bottom + GAP)

        trump_card = face_up(self.game.record, shown.talon)
        self.used |= {trump_card, *(laid.card for laid in canvas.cards)}
        name, height = f"{self.id}-figure{len(self._again)}", y + (GAP if heading else 2)
        self._again[id(step)] = _AGAIN.format(width, height, name)
        return self._render(
            "figure.svg",
            name=name,
            standalone=bool(heading),
            title=printable(title),
            description=printable(self._describe(step, shown, trump_card, candidates)),
            width=width,
            height=height,
            table=(table_top, table_bottom),
            scene=shown,
            trump_card=trump_card,
            canvas=canvas,
        )

    def _lay_side(
        self, canvas: Canvas, step: Step, shown: Scene, seats: range, page: Column, top: int
    ) -> int:
        """One side of the table: the names, and under them the hands, all level."""
        columns = dict(zip(seats, page.split(len(seats)), strict=True))
        level = top
        for seat, column in columns.items():
            y = canvas.write(self.names[seat], "name", column, top)
            level = max(level, canvas.write(self._role(step, shown, seat), "note", column, y - 2))
        return max(
            canvas.fan(self._hand(step, seat), column, level + GAP)
            for seat, column in columns.items()
        )

    def _lay_middle(self, canvas: Canvas, shown: Scene, page: Column, top: int) -> int:
        side = SIDE_EMS * canvas.font_size("note")
        play = Column(page.left + side, page.width - 2 * side)
        left = Column(page.left, side) if shown.middle or shown.discard else play
        right = Column(play.left + play.width, side)
        canvas.talon, canvas.discard = (left.centre, top), (right.centre, top)
        under = top + SIDE_HEIGHT - MARGIN - GAP
        talon = "label.talon" if shown.talon else "label.trumps"
        bottom = canvas.write(self._say(talon, count=shown.talon), "note", left, under)
        if shown.discard:
            canvas.write(self._say("label.discard", count=shown.discard), "note", right, under)
        if shown.buried:
            y = canvas.fan(shown.buried, play, top)
            y = canvas.write(self._say("label.top"), "note", play, y + GAP) + 2
        else:
            y = top + (SIDE_HEIGHT - CARD_HEIGHT) // 4
        return max(canvas.spread(shown.middle, play, y), bottom)

    def _note_candidates(self, canvas: Canvas, candidates: Owners, page: Column, top: int) -> int:
        for cards, names in candidates.items():
            top = canvas.write(self._say("label.candidates", names=names), "note", page, top + GAP)
            top = canvas.list_by_suit(cards, self.lang, page, top)
        return top

    def _candidates(self, step: Step) -> Owners:
        owners: Owners = {}
        for name, cards in zip(self.names, step.sight.candidates, strict=True):
            if cards:
                owners.setdefault(cards, []).append(name)
        return owners

    def _hand(self, step: Step, seat: int) -> list[Card]:
        """A hand, sorted as a player would: by rank, then the trumps, then what is not known."""

        def order(card: Card) -> tuple[int, ...]:
            return card is ANY, not card.known, card.suit == self.trump, card.rank or 0

        return sorted(step.sight.shown(seat, step.state.sizes[seat]), key=order)

    def _role(self, step: Step, shown: Scene, seat: int) -> str:
        record, role = self.game.record, shown.roles[seat]
        roles = [lesson_words(f"role.{role}").say(self.lang)] if role else []
        if step is self.game.start and record.dealer == record.players[seat]:
            roles.insert(0, self._say("label.dealer"))
        return ", ".join(roles)

    def _describe(self, step: Step, shown: Scene, trump_card: Card, candidates: Owners) -> str:
        """All that the picture shows, for someone who cannot see it."""
        talon = "said.talon" if shown.talon else "said.no-talon"
        if not trump_card.known and shown.talon:
            talon = "said.talon-only" if trump_card is ANY else "said.talon-suit"
        said = [self._say(talon, count=shown.talon, card=trump_card)]
        for seat, name in enumerate(self.names):
            role, hand = self._role(step, shown, seat), self._hand(step, seat)
            cards: list[object] = [_named(card) for card in hand if card is not ANY]
            if ANY in hand:
                cards.append(words("said.unknown", count=hand.count(ANY)))
            who = f"{name} ({role})" if role else name
            said.append(self._say("said.hand" if hand else "said.no-hand", who=who, cards=cards))
        if step.table:
            stacks = [*([card] for card in shown.buried), *shown.middle]
            lying = [
                words("said.covered", card=card, cover=covers[0]) if covers else card
                for card, *covers in (map(_named, stack) for stack in stacks)
            ]
            said.append(self._say("said.table", cards=lying))
        for cards_left, names in candidates.items():
            label = self._say("label.candidates", names=names)
            said.append(self._say("said.candidates", label=label, cards=list(each(cards_left))))
        return " ".join(said)

    def _say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.lang)

    def _render(self, template: str, **values: object) -> Markup:
        values |= {"id": self.id, "lang": self.lang, "trump": self.trump, "used": sorted(self.used)}
        return Markup(templates.get_template(template).render(values, rank_of=rank_of, ref=_ref))


def _named(card: Card) -> object:
    """A card for the description: itself if it is known, or else in words."""
    if card is ANY:
        return words("said.unknown", count=1)
    return card if card.known else words("said.vague", card=card)


def _ref(card: Card) -> str:
    """A card's code as it may stand in an id."""
    return card.code.replace("*", "x")
