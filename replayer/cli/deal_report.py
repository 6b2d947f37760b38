"""A reconstructed deal laid out for reading on a terminal."""

from collections.abc import Iterable
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table

from notation import Card, Record

from ..results.deal_reasons import reasons
from ..results.deals import Deal, Hand
from .terminal import cards, console, draw, heading, text
from .wording import words


def _percent(chance: Fraction | None) -> str:
    """Never rounded to 0 or 100, which would read as certain."""
    if chance is None:
        return "?"
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{float(chance):.0%}"


def _hand(hand: Hand, lang: str) -> Iterable[RenderableType]:
    if hand.known:
        yield text(cards(hand.known, lang))
    by_chance: dict[str, list[Card]] = {}
    for card in sorted(hand.open, key=lambda card: -(hand.open[card] or 0)):
        by_chance.setdefault(_percent(hand.open[card]), []).append(card)
    if by_chance:
        count = hand.size - len(hand.known)
        yield text(words("deal.more" if hand.known else "deal.open", count=count).say(lang))
        yield _grid((f"{chance:>4}", cards(sorted(row), lang)) for chance, row in by_chance.items())


def _grid(rows: Iterable[tuple[str, RenderableType]]) -> Padding:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=24)
    for left, right in rows:
        grid.add_row(text(left), text(right) if isinstance(right, str) else right)
    return Padding(grid, (0, 0, 0, 2), expand=False)


def _why(deal: Deal, names: tuple[str, ...], lang: str) -> list[tuple[str, str]]:
    """The deductions first, then in a line for each player the cards that were simply played."""
    rows, played = [], {name: list[Card]() for name in names}
    for card, reason in reasons(deal.game.first, names, deal.fitting).items():
        if reason.played_by:
            played[reason.played_by].append(card)
        else:
            rows.append((card.spell(lang), reason.text.say(lang)))
    return rows + [
        (cards(row, lang), words("deal.played", name=name, count=len(row)).say(lang))
        for name, row in played.items()
        if row
    ]


def print_deal(record: Record, deal: Deal, lang: str) -> None:
    screen, names = console(), record.names(lang)
    first = deal.game.first
    if first.gaps and not (first.moves or record.hands or record.talon):
        draw(screen, *heading(record, lang), text(words("deal.untold").say(lang)))
        return
    key = "uncounted" if deal.deals is None else "one" if deal.deals == 1 else "some"
    draw(screen, *heading(record, lang), text(words(f"deal.{key}", count=deal.deals).say(lang)))
    hands = zip(names, deal.hands.values(), strict=True)
    why = _why(deal, names, lang)
    sections = {
        "hands": _grid((name, Group(*_hand(hand, lang))) for name, hand in hands),
        "talon": deal.talon and Padding(text(cards(deal.talon, lang)), (0, 2), expand=False),
        "why": why and _grid(why),
    }
    for title, body in sections.items():
        if body:
            draw(screen, "", text(words(f"deal.{title}").say(lang), "bold"), body)
