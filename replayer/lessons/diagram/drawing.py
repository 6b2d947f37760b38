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
        picture = _Picture(self.game, step, self.lang, heading)
        self.used |= {picture.trump_card, *(laid.card for laid in picture.canvas.cards)}
        name = f"{self.id}-figure{len(self._again)}"
        self._again[id(step)] = _AGAIN.format(picture.canvas.width, picture.height, name)
        return self._render(
            "figure.svg",
            name=name,
            standalone=bool(heading),
            title=printable(title),
            picture=picture,
        )

    def _render(self, template: str, **values: object) -> Markup:
        trump = self.game.record.trump.suit
        values |= {"id": self.id, "lang": self.lang, "trump": trump, "used": sorted(self.used)}
        return Markup(templates.get_template(template).render(values, rank_of=rank_of, ref=_ref))


class _Picture:
    """The position after a step, laid out on a ``canvas`` under the texts of a ``heading``."""

    def __init__(self, game: Replay, step: Step, lang: str, heading: list[tuple[str, str]]) -> None:
        self.record, self.step, self.lang = game.record, step, lang
        self.names, self.is_deal = game.record.names(lang), step is game.start
        self.scene = Scene.after(step)
        self.trump_card = face_up(game.record, self.scene.talon)
        # Each set of cards that a hand's unknown ones come from, and whose hands those are.
        self.candidates: dict[int, list[str]] = {}
        for name, cards in zip(self.names, step.sight.candidates, strict=True):
            if cards and (heading or self.is_deal):
                self.candidates.setdefault(cards, []).append(name)

        seats = range(len(self.names))
        near, far = seats[: len(seats) // 2], seats[len(seats) // 2 :]
        self.canvas = Canvas(WIDTHS[len(far)])
        self.page = Column(MARGIN, self.canvas.width - 2 * MARGIN)
        y = MARGIN if heading else 0
        for text, style in heading:
            y = self.canvas.write(text, style, self.page, y)
        self.table_top = y + GAP + 2
        y = self.lay_side(far, self.table_top + MARGIN)
        y = self.lay_middle(y + MARGIN + GAP)
        y = self.lay_side(near[::-1], y + 2 * GAP)
        self.table_bottom = y + MARGIN + GAP
        self.height = self.lay_candidates(self.table_bottom + GAP) + (GAP if heading else 2)

    def lay_side(self, seats: range, top: int) -> int:
        """One side of the table: the names, and under them the hands, all level."""
        canvas, level = self.canvas, top
        columns = list(zip(seats, self.page.split(len(seats)), strict=True))
        for seat, column in columns:
            y = canvas.write(self.names[seat], "name", column, top)
            level = max(level, canvas.write(self.role(seat), "note", column, y - 2))
        return max(canvas.fan(self.hand(seat), column, level + GAP) for seat, column in columns)

    def lay_middle(self, top: int) -> int:
        canvas, scene, page = self.canvas, self.scene, self.page
        side = SIDE_EMS * canvas.font_size("note")
        play = Column(page.left + side, page.width - 2 * side)
        left = Column(page.left, side) if scene.middle or scene.discard else play
        right = Column(play.left + play.width, side)
        canvas.talon, canvas.discard = (left.centre, top), (right.centre, top)
        under = top + SIDE_HEIGHT - MARGIN - GAP
        talon = "label.talon" if scene.talon else "label.trumps"
        bottom = canvas.write(self.say(talon, count=scene.talon), "note", left, under)
        if scene.discard:
            canvas.write(self.say("label.discard", count=scene.discard), "note", right, under)
        if scene.buried:
            y = canvas.fan(scene.buried, play, top)
            y = canvas.write(self.say("label.top"), "note", play, y + GAP) + 2
        else:
            y = top + (SIDE_HEIGHT - CARD_HEIGHT) // 4
        return max(canvas.spread(scene.middle, play, y), bottom)

    def lay_candidates(self, top: int) -> int:
        for cards, names in self.candidates.items():
            label = self.say("label.candidates", names=names)
            top = self.canvas.write(label, "note", self.page, top + GAP)
            top = self.canvas.list_by_suit(cards, self.lang, self.page, top)
        return top

    def hand(self, seat: int) -> list[Card]:
        """A hand, sorted as a player would: by rank, then the trumps, then what is not known."""

        def order(card: Card) -> tuple[int, ...]:
            return card is ANY, not card.known, card.suit == self.record.trump.suit, card.rank or 0

        return sorted(self.step.sight.shown(seat, self.scene.sizes[seat]), key=order)

    def role(self, seat: int) -> str:
        role = self.scene.roles[seat]
        roles = [lesson_words(f"role.{role}").say(self.lang)] if role else []
        if self.is_deal and self.record.dealer == self.record.players[seat]:
            roles.insert(0, self.say("label.dealer"))
        return ", ".join(roles)

    def description(self) -> str:
        """All that the picture shows, for someone who cannot see it."""
        scene, trump_card = self.scene, self.trump_card
        talon = "said.talon" if scene.talon else "said.no-talon"
        if not trump_card.known and scene.talon:
            talon = "said.talon-only" if trump_card is ANY else "said.talon-suit"
        said = [self.say(talon, count=scene.talon, card=trump_card)]
        for seat, name in enumerate(self.names):
            role, hand = self.role(seat), self.hand(seat)
            cards: list[object] = [_named(card) for card in hand if card is not ANY]
            if ANY in hand:
                cards.append(words("said.unknown", count=hand.count(ANY)))
            who = f"{name} ({role})" if role else name
            said.append(self.say("said.hand" if hand else "said.no-hand", who=who, cards=cards))
        if self.step.table:
            stacks = [*([card] for card in scene.buried), *scene.middle]
            lying = [
                words("said.covered", card=card, cover=covers[0]) if covers else card
                for card, *covers in (map(_named, stack) for stack in stacks)
            ]
            said.append(self.say("said.table", cards=lying))
        for cards_left, names in self.candidates.items():
            label = self.say("label.candidates", names=names)
            said.append(self.say("said.candidates", label=label, cards=list(each(cards_left))))
        return printable(" ".join(said))

    def say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.lang)


def _named(card: Card) -> object:
    """A card for the description: itself if it is known, or else in words."""
    if card is ANY:
        return words("said.unknown", count=1)
    return card if card.known else words("said.vague", card=card)


def _ref(card: Card) -> str:
    """A card's code as it may stand in an id."""
    return card.code.replace("*", "x")
