"""A lesson as the script reads it: see ``data.d.ts``. A step holds only what has changed."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from notation import Card, Verb
from notation.cards import DECKS, each, union
from notation.wording import Message

from ..deduction.sight import Sight
from ..results.scenes import Scene, backdrop, face_up
from ..results.steps import Step, codes
from .figures import figures, method
from .lesson import Lesson
from .narration import Telling
from .page import CARD
from .questions import Json, Question
from .tree import Node

_SECTIONS = ("ui", "role", "mark", "task", "verb", "verdict", "memory", "rank", "of")
# The rules are not told again in a line of best play.
_NOT_IMAGINED = ("turn", "parent", "rule", "ahead", "notes")


def data(lesson: Lesson) -> Json:
    record, lang = lesson.record, lesson.lang
    packer = _Packer(lesson)
    steps = [packer.step(node) for node in lesson.nodes]
    imagined = [packer.imagined(node) for node in lesson.imagined]
    start = lesson.replay.start
    sections = (*_SECTIONS, "review") if lesson.analysis else _SECTIONS
    return {
        **backdrop(start.state, lesson.names, face_up(record, start.talon), lang),
        "narrowed": lesson.one_view,
        "puzzle": bool(lesson.puzzle),
        "reviewed": bool(lesson.analysis),
        "omissions": list(map(packer.text, lesson.omissions)),
        "notesWait": lesson.notes_wait,
        "deck": codes(each(DECKS[record.deck])),
        "cardPattern": CARD,
        "words": {k: text for k, text in lesson.texts.items() if k.split(".")[0] in sections},
        "deductions": [
            {card.code: packer.text(why) for card, why in found.items()}
            for found in packer.deductions
        ],
        "imagined": imagined,
        "texts": list(packer.texts),
        "steps": steps,
    }


class _Packer:
    """The writer of steps for the script. Each text is kept once, in ``texts``; 0 is no text."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.texts = {"": 0}
        self.offsets = [stretch.offset for stretch in lesson.replay.game.stretches]
        self.deductions = list(map(lesson.deductions, lesson.replay.game.stretches))
        self.scenes: dict[Node | None, Json] = {None: {}}
        self.suited_at: dict[Node, list[int]] = {}
        # A step's sets are wanted twice: for itself, and for the step after it.
        self.sets = lru_cache(maxsize=4)(self._sets)
        self.told: dict[Hashable, Json] = {}
        self.offers: dict[Hashable, Json] = {}

    def text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def say(self, message: Message) -> int:
        return self.text(message.say(self.lesson.lang))

    def by_view(self, texts: Iterable[str]) -> int | list[int]:
        """The number of each view's text, or one number if all read the same."""
        numbers = [self.text(text) for text in texts]
        return numbers if len(set(numbers)) > 1 else numbers[0]

    def stretch(self, node: Node) -> int:
        """The number of the stretch between gaps that a step is in."""
        return self.offsets.index(node.step.stretch.offset)

    def step(self, node: Node) -> Json:
        lesson, step, parent = self.lesson, node.step, node.parent
        seat = node.seat if step.player else None
        author, review = lesson.notes(node)
        refutation = lesson.grader.refutation(node)
        optional = {
            **self.telling(node),
            "claims": self.text(lesson.narrator.claims(step)),
            "notes": list(map(self.text, author)) if lesson.notes_wait else len(author + review),
            "review": list(map(self.text, review)),
            "mark": step.mark,
            "minor": step.action in (Verb.DRAWS, Verb.DONE, Verb.PASSES),
            "scene": self.scene(node),
            "halfKnown": self.by_view(map(_half_known, node.sights)),
            "figures": self.figures(node),
            "mistake": lesson.is_mistake(node),
            "refutation": refutation and refutation.index,
            "hiddenFrom": node.hidden_from,
            "question": seat is not None and self.question(node),
        }
        fixed: Json = {"seat": seat}
        if node.depth:
            fixed["id"] = node.id
        if not parent or step.turn != parent.step.turn:
            fixed["turn"] = step.turn
        if parent and parent.index != node.index - 1:
            fixed["parent"] = parent.index
        return fixed | {key: value for key, value in optional.items() if value}

    def telling(self, node: Node) -> Json:
        """What each view is told of a step, and what it learns."""
        if node.situation not in self.told:
            parts = zip(*self.lesson.narrator.tellings(node), strict=True)
            told = dict(zip(Telling._fields, map(self.by_view, parts), strict=True))
            self.told[node.situation] = {**told, "seen": self.seen(node)}
        return self.told[node.situation]

    def imagined(self, node: Node) -> Json:
        """An imagined step. It is packed without a parent, since several lines may lead to it."""
        packed = {k: v for k, v in self.step(node).items() if k not in _NOT_IMAGINED}
        then = node.next.index if node.next else 0
        return packed if then == node.index + 1 else packed | {"then": then}

    def question(self, node: Node) -> Json | None:
        """The question whose answer is this step, if it is a choice or the author asks for it."""
        assert node.parent
        # The first move of a variation is an answer to the question beside it, not a new one.
        written = node.parent.next is node or node.step.question
        if not (written if node.id else self.lesson.puzzle_asks(node)):
            return None
        question = Question(self.lesson, node, self.text)
        if not question.verbs and not question.prompt:
            return None
        if (key := (node.situation, *question.verbs)) not in self.offers:
            self.offers[key] = {verb: question.offer(verb) for verb in question.verbs}
        return {"verbs": self.offers[key], **question.to_json()}

    def figures(self, node: Node) -> list[Json]:
        names = self.lesson.names
        return [
            {
                "exact": judgement.exact,
                "method": self.say(method(judgement, names[node.seat])),
                "options": [
                    (self.say(move), self.say(figure), *rest)
                    for move, figure, *rest in figures(judgement, names)
                ],
            }
            for judgement in self.lesson.judgements.get(node, ())
        ]

    def scene(self, node: Node) -> Json:
        self.suited_at[node] = self.suited(node)
        self.scenes[node] = now = {
            **Scene.after(node.step).to_json(),
            "stretch": self.stretch(node),
            "suited": self.suited_at[node],
        }
        return {
            key: value for key, value in now.items() if self.scenes[node.parent].get(key) != value
        }

    def suited(self, node: Node) -> list[int]:
        """How many discarded cards had a known suit, and how many of those were trumps."""
        if not node.parent:
            return [0, 0]
        cards, trumps = self.suited_at[node.parent]
        if node.step.action is Verb.DONE and not node.before.state.taken:
            suits = [card.suit for card in node.step.cards]
            cards += len(suits) - suits.count(None)
            trumps += suits.count(self.lesson.record.trump.suit)
        return [cards, trumps]

    def seen(self, node: Node) -> list[dict[str, str] | int]:
        """For each view, the cards that join or leave each set; 0 if as in the view before."""
        views = self.sets(node)
        earlier = self.sets(node.parent) if node.parent else [dict.fromkeys(v, 0) for v in views]
        changes = [
            {key: _spelt(each(cards ^ was[key])) for key, cards in now.items() if cards != was[key]}
            for now, was in zip(views, earlier, strict=True)
        ]
        while len(changes) > 1 and changes[-1] == changes[-2]:
            changes.pop()
        return [0 if at and now == changes[at - 1] else now for at, now in enumerate(changes)]

    def _sets(self, node: Node) -> list[dict[str, int]]:
        """For each view, the sets of cards that it knows to be in each place."""
        views = [_knowledge(node.step, sight) for sight in node.sights]
        # A draw is named just after it is made, and that is no deduction.
        views[0]["deduced"] &= union(self.deductions[self.stretch(node)])
        return views


def _knowledge(step: Step, sight: Sight) -> dict[str, int]:
    """Where a view knows the cards to be, as named sets.

    ``hand2`` is what seat 2 is known to hold, and ``not2`` the unseen cards that it cannot hold.
    """
    held = union(sight.held)
    placed = held | sight.discard | sight.talon | union(card for card in step.table if card.known)
    unplaced = DECKS[step.state.settings.deck] & ~placed
    sets = {"discard": sight.discard, "talon": sight.talon, "deduced": held & ~sight.followed}
    for seat, (hand, candidates) in enumerate(zip(sight.held, sight.candidates, strict=True)):
        sets[f"hand{seat}"] = hand
        sets[f"not{seat}"] = unplaced & ~candidates if candidates else 0
    return sets


def _half_known(sight: Sight) -> str:
    """The half-known cards of every hand, with a comma after each seat."""
    return ",".join(map(_spelt, sight.half_known)).rstrip(",")


def _spelt(cards: Iterable[Card]) -> str:
    return " ".join(codes(cards))
