"""A decision put to the reader: what may be played, why not the rest, and what each answer earns.

An answer is a verb and the cards picked. A card that the record does not name is picked as ``*``.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from notation import Card, Verb
from notation.cards import RANKS, each
from notation.diagnostics import rule_behind
from notation.record import paragraphs
from notation.vocabulary import BLAME, PRAISE

from ..checking.explanations import message
from ..rules import Action, Table
from ..rules.matching import pair_off
from ..rules.refusal import CoversDoNotFit, Refusal
from .tree import Node
from .wording import sentence, words

# Cards of these verbs may be played one by one or all at once, and it comes to the same.
_PIECEMEAL = (Verb.BEATS, Verb.ADDS)
Json = dict[str, object]


def question(node: Node, seat: int, lang: str, text: Callable[[str], int]) -> Json | None:
    """The question whose answer is this step, if it is a decision or the author asks for it."""
    assert node.parent
    before, prompt = node.parent.step, paragraphs(node.step.question, lang, asks=True)
    table, hand = before.state, before.sight.held[seat]
    verbs = [] if table.due else table.verbs(seat)
    if _verb(node) is Verb.DONE and not any(move.cards for move in table.moves(seat, hand)):
        verbs = verbs if prompt else []
    if not verbs and not prompt:
        return None
    asker = _Asker(table, seat, hand, lang, text)
    lines = [node, *(node.parent.variations if node.parent.next is node else ())]
    rivals = [line for line in lines if line.step.player == node.step.player]
    asked: Json = {
        "task": _task(table, verbs),
        "verbs": {verb: asker.options(verb) for verb in verbs},
        "answers": [answer for line in rivals for answer in asker.answers(line, node)],
    }
    if prompt:
        best = next((line.index for line in rivals if _asked_grade(line, node) == "right"), None)
        asked |= {"prompt": [text(paragraph) for paragraph in prompt], "best": best}
    return asked


def _verb(node: Node) -> Verb | None:
    """To the reader, passing and closing the bout are one choice: to add nothing."""
    return Verb.DONE if node.step.action is Verb.PASSES else node.step.action


def _task(table: Table, verbs: list[Verb]) -> str:
    if not verbs:
        return "think"
    return "lays" if verbs == [Verb.LEADS] and table.rules.pile else verbs[0]


def _asked_grade(line: Node, played: Node) -> str:
    """What a move earns in answer to the author's question."""
    mark = line.step.mark
    return "right" if mark in PRAISE or (line is played and mark not in BLAME) else "weak"


def _marked_grade(line: Node, played: Node) -> str:
    """What a move earns when nobody asked: only a mark makes it right or weak."""
    if line.step.mark in PRAISE:
        return "right"
    if line.step.mark in (*BLAME, "?!"):
        return "weak"
    return "played" if line is played else "other"


def _key(cards: tuple[Card, ...]) -> str:
    return " ".join(sorted(card.code for card in cards))


class _Asker:
    def __init__(
        self, table: Table, seat: int, hand: int, lang: str, text: Callable[[str], int]
    ) -> None:
        self.table, self.seat, self.hand, self.lang, self.text = table, seat, hand, lang, text
        self.legal = table.moves(seat, hand)

    def options(self, verb: Verb) -> Json:
        """``legal`` lists whole moves; or each card has ``places``, and needs one to itself."""
        if verb in (Verb.TAKES, Verb.DONE):
            refusal = self.refusal(verb, ()) if verb is Verb.TAKES else None
            return {"refused": {"": self.reason(refusal)}} if refusal else {}
        tried: list[tuple[Card, ...]] = [(card,) for card in each(self.hand)]
        if verb not in _PIECEMEAL and not self.table.rules.pile:
            for rank in RANKS:
                peers = list(each(self.hand & rank))
                tried += [some for size in (2, 3, 4) for some in combinations(peers, size)]
        refusals = {cards: self.refusal(verb, cards) for cards in tried}
        options: Json = {
            "refused": {
                _key(cards): self.reason(refusal)
                for cards, refusal in refusals.items()
                if refusal and not (cards[1:] and refusals[cards[:1]])
            },
            "together": self.text(self.together(verb)),
        }
        if verb in _PIECEMEAL:
            return options | {"places": self.places(verb)}
        return options | {"legal": [_key(cards) for cards in tried if not refusals[cards]]}

    def refusal(self, verb: Verb, cards: tuple[Card, ...]) -> Refusal | None:
        return self.table.refusal(Action(verb, self.seat, cards), self.hand)

    def reason(self, refusal: Refusal) -> list[int]:
        fault = message(refusal)
        rule = rule_behind(fault)
        if isinstance(refusal, CoversDoNotFit):
            fault = words("refused.beats-none", **refusal.values)
        texts = [sentence(fault, self.lang), *([rule.say(self.lang)] if rule else [])]
        return [self.text(text) for text in texts]

    def together(self, verb: Verb) -> str:
        """Why cards that could each be played alone cannot be played at once."""
        key = "road" if self.table.rules.pile else verb
        return words(f"together.{key}", room=self.table.room).say(self.lang)

    def places(self, verb: Verb) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for move in (move for move in self.legal if move.verb is verb):
            spots = [self.table.cards.index(card) for card in move.targets] or range(
                self.table.room
            )
            places.setdefault(move.cards[0].code, []).extend(spots)
        return places

    def answers(self, line: Node, played: Node) -> Iterator[list[object]]:
        """Each pick that makes this move, or it and like ones after it, with step and grades."""
        verb, node = _verb(line), line
        cards: tuple[Card, ...] = ()
        grades = [_asked_grade(line, played), _marked_grade(line, played)]
        while True:
            cards += () if verb in (Verb.TAKES, Verb.DONE, Verb.DRAWS) else node.step.cards
            for picks in self.picks(cards):
                yield [verb, picks, node.index, *grades]
            following = node.next
            if verb not in _PIECEMEAL or not following or following.step.question:
                return
            if (following.step.action, following.step.player) != (verb, line.step.player):
                return
            node = following

    def picks(self, cards: tuple[Card, ...]) -> Iterator[str]:
        """The ways to pick these cards from the hand, if some are only half remembered."""
        named = [card for card in cards if card.known and card & self.hand]
        vague = [card for card in cards if card not in named]
        unnamed = self.table.sizes[self.seat] - self.hand.bit_count()
        rest = [c for c in each(self.hand) if c not in named and any(c & kind for kind in vague)]
        for hidden in range(min(unnamed, len(vague)) + 1):
            for some in combinations(rest, len(vague) - hidden):
                if pair_off(some, vague) is not None:
                    yield " ".join(["*"] * hidden + _key((*named, *some)).split())
