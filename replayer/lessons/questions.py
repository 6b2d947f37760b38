"""Questions: what a reader may answer at a step, why not the rest, and what each pick earns."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property

from notation import Card, Verb
from notation.cards import ANY, each
from notation.vocabulary import BLAME, PRAISE
from notation.wording import Message

from ..rules import Action
from ..rules.refusal import Refusal
from .lesson import Lesson
from .notes import asks_a_fact
from .picks import CARDLESS, PIECEMEAL, picks_of
from .tree import Node, line_from
from .wording import as_drawn, words
from .worth import Worth
from .wrong_answers import wrong_answers

Json = dict[str, object]
_DOUBTED = (*BLAME, "?!")


class Grade(StrEnum):
    """What a legal pick earns. The script has the words for each."""

    RIGHT = "right"
    PLAYED = "played"
    DISPUTED = "disputed"  # the record's answer, which the review calls a mistake
    SOUND = "sound"  # as good as the best, but not what was played
    WEAK = "weak"  # by a mark or by the review
    OTHER = "other"  # nothing is clear of it


class Question:
    """One step as a question. Its ``solution`` is where Hint and Answer lead.

    ``text`` gives the number by which the script knows some words.
    """

    def __init__(self, lesson: Lesson, node: Node, text: Callable[[str], int]) -> None:
        self.lesson, self.node, self.text = lesson, node, text
        self.seat, self.table = node.seat, node.before.state
        self.hand = node.before.sight.held[self.seat]
        self.prompt = lesson.prompt(node)
        # A praised move, or else one that is not doubted.
        self.solution = min(
            node.alternatives, key=lambda line: (line.step.mark not in PRAISE, self.doubted(line))
        )

    @cached_property
    def legal(self) -> list[Action]:
        return [] if self.table.due else self.table.moves(self.seat, self.hand)

    @cached_property
    def verbs(self) -> list[Verb]:
        """The kinds of move on offer. They depend on the table alone, and so hint at nothing."""
        step = self.node.step
        idle = step.action in (Verb.DONE, Verb.PASSES) and not any(m.cards for m in self.legal)
        # Nobody is asked to find a foul, or to give up.
        unfair = step.foul or step.action is Verb.RESIGNS
        if self.table.due or (idle and not self.prompt) or unfair or self.is_blind():
            return []
        return self.table.verbs(self.seat)

    def is_blind(self) -> bool:
        """Whether the answer would be picked from among the backs of cards."""
        step = self.solution.step
        hand = self.node.before.sight.shown(self.seat, self.table.sizes[self.seat])
        shown = [card for card in hand if card is not ANY]
        played = () if step.action in CARDLESS else step.cards
        return not shown or any(not any(card & held for held in shown) for card in played)

    def doubted(self, line: Node) -> bool:
        mark = line.step.mark
        return mark in _DOUBTED or (mark not in PRAISE and self.lesson.is_mistake(line))

    def to_json(self) -> Json:
        optional = {
            "prompt": [self.text(paragraph) for paragraph in self.prompt],
            "posed": bool(self.prompt) or self.lesson.puzzle_asks(self.node),
            "best": self.solution is not self.node and self.solution.index,
            "whyNot": self.verbs and asks_a_fact(self.node) and self.why_not(),
        }
        return {
            "task": self.task(),
            "answers": list(self.answers()) if self.verbs else [],
            **{key: value for key, value in optional.items() if value},
        }

    def task(self) -> str:
        return self.table.word_for(self.verbs[0]) if self.verbs else "think"

    def offer(self, verb: Verb) -> Json:
        """What the table allows with a verb, and its refusal of each thing that may be tried.

        ``legal`` lists whole moves. Covers and additions have ``places`` instead: each card that is
        picked needs one of its places to itself.
        """
        if verb in CARDLESS:
            refusal = self.refusal(verb, ())
            return {"refused": {"": self.reason(refusal)}} if refusal else {}
        candidates = self.table.candidates(self.seat, self.hand)
        tried: list[tuple[Card, ...]] = [(card,) for card in each(self.hand)]
        tried += [move.cards for move in candidates if move.verb is verb and move.cards[1:]]
        refusals = {cards: self.refusal(verb, cards) for cards in tried}
        refused = {
            _key(cards): self.reason(refusal)
            for cards, refusal in refusals.items()
            if refusal and not (cards[1:] and refusals[cards[:1]])
        }
        offer: Json = {"together": self.text(self.lesson.narrator.say(self.together(verb)))}
        if refused:
            offer["refused"] = refused
        if verb is Verb.BEATS and len(self.table.open) > 1:
            offer["needs"] = len(self.table.open)
        if verb in PIECEMEAL:
            return offer | {"places": self.places(verb)}
        return offer | {"legal": [_key(move.cards) for move in self.legal if move.verb is verb]}

    def refusal(self, verb: Verb, cards: tuple[Card, ...]) -> Refusal | None:
        return self.table.refusal(Action(verb, self.seat, cards), self.hand)

    def say(self, phrase: Message) -> int:
        return self.text(as_drawn(phrase.say(self.lesson.lang)))

    def reason(self, refusal: Refusal) -> list[int]:
        fault, lesson = refusal.message, self.lesson
        told, *rule = lesson.narrator.fault(fault)
        if fault.key == "must-beat.holds":  # Its own words name the cover, which is the answer.
            told = lesson.say("refused.take", name=lesson.names[self.seat], top=fault.values["top"])
        return [self.text(as_drawn(told)), *map(self.text, rule)]

    def together(self, verb: Verb) -> Message:
        """Why cards that could each be played alone cannot be played at once."""
        return words(f"together.{'road' if self.table.rules.pile else verb}", room=self.table.room)

    def places(self, verb: Verb) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for move in (move for move in self.legal if move.verb is verb):
            spots = [self.table.cards.index(card) for card in move.targets]
            places.setdefault(move.cards[0].code, []).extend(spots or range(self.table.room))
        return places

    def answers(self) -> Iterator[list[object]]:
        """Each pick that more is known of than that it is legal, as a ``PackedAnswer``."""
        lesson, worths = self.lesson, self.lesson.worths(self.node)
        lines = reversed(self.node.alternatives)
        written = {pick: (line, end) for line in lines for pick, end in picks_of(line)}
        solving = (pick for pick, (line, _) in written.items() if line is self.solution)
        standard = next((worths[pick] for pick in solving if pick in worths), None)
        for pick in {**written, **worths}:
            (line, end), worth = written.get(pick, (None, None)), worths.get(pick)
            grade = self.grade(line, worth, standard)
            if lesson.puzzle and grade is Grade.RIGHT and line is not self.node:
                end = None  # Only the main line of a puzzle is sure to go on to the end.
            shown = None
            if worth and (worth.worse or not end):
                shown = lesson.line(self.node, pick, worth)
            if lesson.puzzle and end and end.depth and [*line_from(end)][-1].step.state.over:
                shown, end = end, None  # The author has written the refutation out.
            reasons = worth.reasons() if worth and grade is not Grade.PLAYED else []
            if line and grade is Grade.WEAK and not (worth and worth.worse):
                reasons = [words("worth.marked", mark=words(f"mark.{line.step.mark or '?'}"))]
            steps = (node.index if node else 0 for node in (end, shown))
            yield [str(pick), grade, *steps, *map(self.say, reasons)]

    def grade(self, line: Node | None, worth: Worth | None, standard: Worth | None) -> Grade:
        """A pick's grade. ``line`` is its step in the record, ``standard`` the solution's worth."""
        mark, worse = line.step.mark if line else "", worth and worth.worse
        if self.lesson.puzzle and worth and not worse:
            return Grade.RIGHT
        tolerated = line is self.solution and self.prompt and mark == "?!"
        if line and self.doubted(line) and not tolerated:
            return Grade.WEAK
        if line and (mark in PRAISE or line in (self.node, self.solution)):
            plain = line is self.node and mark not in PRAISE
            return Grade.DISPUTED if worse else Grade.PLAYED if plain else Grade.RIGHT
        if worth and worth.sound:
            proved = worth.judgement.exact and self.solution.step.mark in PRAISE
            return Grade.RIGHT if proved else Grade.SOUND
        # It is not called weaker than a solution that is a mistake too, unless it does worse.
        if worth and standard and standard.worse and worth.chance >= standard.chance:
            return Grade.OTHER
        return Grade.WEAK if worse else Grade.OTHER

    def why_not(self) -> dict[str, int]:
        """For a question of fact, what is wrong with each legal pick that does not answer it."""
        wrong = wrong_answers(self.node, self.lesson.names)
        return {str(pick): self.say(reason) for pick, reason in wrong.items()}


def _key(cards: tuple[Card, ...]) -> str:
    return " ".join(sorted(card.code for card in cards))
