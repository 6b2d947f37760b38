"""A choice put to the reader: what may be played, why not the rest, and what each pick earns.

A pick's grade is ``right``, ``played``, ``sound`` (as good, but not what was played), ``weak``, or
``other`` if nothing is clear of it. Only a mark, the solver or the review makes it weak.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import combinations, takewhile

from notation import Card, Verb
from notation.cards import ANY, each
from notation.vocabulary import BLAME, PRAISE
from notation.wording import Message

from ..rules import Action
from ..rules.matching import pair_off
from ..rules.refusal import Refusal
from .facts import why_not
from .lesson import Lesson
from .picks import CARDLESS, PIECEMEAL, Pick, whole_moves
from .tree import Node, line_from
from .wording import as_drawn, words
from .worth import Worth

Json = dict[str, object]
_DOUBTED = (*BLAME, "?!")


class Questions:
    """``text`` gives the number by which the script knows some words."""

    def __init__(self, lesson: Lesson, text: Callable[[str], int]) -> None:
        self.lesson, self.text = lesson, text
        self.offers: dict[Hashable, Json] = {}

    def at(self, node: Node) -> Json | None:
        """The question whose answer is this step, if it is a choice or the author asks for it."""
        asker = _Asker(self.lesson, node, self.text)
        if not asker.verbs and not asker.prompt:
            return None
        if node.situation not in self.offers:
            self.offers[node.situation] = {verb: asker.options(verb) for verb in asker.verbs}
        return {"verbs": self.offers[node.situation], **asker.question()}


class _Asker:
    """One step as a question. Its ``lines`` are that step and the variations in its place."""

    def __init__(self, lesson: Lesson, node: Node, text: Callable[[str], int]) -> None:
        assert node.parent
        self.lesson, self.node, self.text = lesson, node, text
        self.seat, self.table = node.seat, node.before.state
        self.hand = node.before.sight.held[self.seat]
        self.prompt = lesson.prompt(node)
        # The kinds of move on offer depend on the table alone, and so hint at nothing.
        self.verbs = [] if self.table.due else self.table.verbs(self.seat)
        idle = node.step.action in (Verb.DONE, Verb.PASSES) and not any(m.cards for m in self.legal)
        # Nobody is asked to find a foul, or to give up.
        unfair = node.step.foul or node.step.action is Verb.RESIGNS
        self.lines = node.alternatives
        if (idle and not self.prompt) or unfair or self.is_blind():
            self.verbs = []

    def is_blind(self) -> bool:
        """Whether the answer would be picked from among the backs of cards."""
        step = self.solution().step
        shown = [card for card in self.node.before.hands[step.player or ""] if card is not ANY]
        played = () if step.action in (*CARDLESS, Verb.PASSES) else step.cards
        return not shown or any(not any(card & held for held in shown) for card in played)

    @cached_property
    def legal(self) -> list[Action]:
        return [] if self.table.due else self.table.moves(self.seat, self.hand)

    def question(self) -> Json:
        solution = self.solution()
        optional = {
            "prompt": [self.text(paragraph) for paragraph in self.prompt],
            "posed": bool(self.prompt or self.lesson.imagined(self.node)),
            "best": solution is not self.node and solution.index,
            "whyNot": self.verbs and self.lesson.asks_a_fact(self.node) and self.why_not(),
        }
        return {
            "task": self.task(),
            "answers": list(self.answers(solution)),
            **{key: value for key, value in optional.items() if value},
        }

    def why_not(self) -> dict[str, int]:
        """For a question of fact, what is wrong with each legal move that does not answer it."""
        answers = dict(self.picks(self.node))
        *_, last = self.node, *answers.values()
        steps = takewhile(lambda node: node is not last.next, line_from(self.node))
        verb = Pick.of(last.step.action or Verb.DONE).verb
        answer = Action(verb, self.seat, tuple(card for one in steps for card in one.step.cards))
        return {
            " ".join([pick.verb, *pick.codes]): self.say(
                why_not(move, answer, self.node.before, self.lesson.names)
            )
            for pick, move in whole_moves(self.table, self.seat, self.hand).items()
            if pick not in answers
        }

    def task(self) -> str:
        if not self.verbs:
            return "think"
        return "lays" if self.verbs == [Verb.LEADS] and self.table.rules.pile else self.verbs[0]

    def solution(self) -> Node:
        """Where Hint and Answer lead: a praised move, or else one that is not doubted."""
        return min(self.lines, key=lambda line: (line.step.mark not in PRAISE, self.doubted(line)))

    def doubted(self, line: Node) -> bool:
        mark = line.step.mark
        return mark in _DOUBTED or (mark not in PRAISE and self.lesson.faulted(line))

    def options(self, verb: Verb) -> Json:
        """``legal`` lists whole moves; or each card has ``places``, and needs one to itself."""
        if verb in CARDLESS:
            refusal = self.refusal(verb, ())
            return {"refused": {"": self.reason(refusal)}} if refusal else {}
        tried: list[tuple[Card, ...]] = [(card,) for card in each(self.hand)]
        candidates = self.table.candidates(self.seat, self.hand)
        tried += [move.cards for move in candidates if move.verb is verb and move.cards[1:]]
        refusals = {cards: self.refusal(verb, cards) for cards in tried}
        refused = {
            _key(cards): self.reason(refusal)
            for cards, refusal in refusals.items()
            if refusal and not (cards[1:] and refusals[cards[:1]])
        }
        options: Json = {"together": self.text(self.lesson.narrator.say(self.together(verb)))}
        if refused:
            options["refused"] = refused
        if verb is Verb.BEATS and len(self.table.open) > 1:
            options["needs"] = len(self.table.open)
        if verb in PIECEMEAL:
            return options | {"places": self.places(verb)}
        return options | {"legal": [_key(move.cards) for move in self.legal if move.verb is verb]}

    def refusal(self, verb: Verb, cards: tuple[Card, ...]) -> Refusal | None:
        return self.table.refusal(Action(verb, self.seat, cards), self.hand)

    def say(self, phrase: Message) -> int:
        return self.text(as_drawn(phrase.say(self.lesson.lang)))

    def reason(self, refusal: Refusal) -> list[int]:
        fault, narrator = refusal.message, self.lesson.narrator
        told, *rule = narrator.fault(fault)
        if fault.key == "must-beat.holds":  # Its own words name the cover, which is the answer.
            name = narrator.translated[self.lesson.record.players[self.seat]]
            told = words("refused.take", name=name, top=fault.values["top"]).say(self.lesson.lang)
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

    def answers(self, solution: Node) -> Iterator[list[object]]:
        """Each pick that more is known of than that it is legal: its grade, step and reasons."""
        worths, imagined = self.lesson.worths(self.node), self.lesson.imagined(self.node)
        written = {
            pick: (line, end) for line in reversed(self.lines) for pick, end in self.picks(line)
        }
        standard = next(
            (worths[p] for p, (line, _) in written.items() if line is solution and p in worths),
            None,
        )
        for pick in {**written, **worths}:
            line, end = written.get(pick, (None, None))
            worth, mark = worths.get(pick), line.step.mark if line else ""
            if imagined and worth and not worth.worse:
                # Only the main line of a puzzle is sure to go on to the end.
                grade, end = "right", end if line is self.node else imagined[pick]
            elif line is solution and self.prompt and mark == "?!":
                grade = "played"
            elif line and (mark in PRAISE or self.doubted(line)):
                grade = "right" if mark in PRAISE else "weak"
            elif line in (self.node, solution):
                grade = "played" if line is self.node else "right"
            else:
                grade = _grade(worth, standard, praised=solution.step.mark in PRAISE)
            end = end or imagined.get(pick)
            reasons = [] if grade == "played" or not worth else list(worth.reasons)
            if grade == "weak" and not (worth and worth.worse):
                reasons = [words("worth.marked", mark=words(f"mark.{mark or '?'}"))]
            codes = " ".join(pick.codes)
            yield [pick.verb, codes, grade, end.index if end else 0, *map(self.say, reasons)]

    def picks(self, line: Node) -> Iterator[tuple[Pick, Node]]:
        """Each pick that makes this move, or it and like ones after it, and where that ends."""
        assert line.step.action
        verb, node = Pick.of(line.step.action).verb, line
        cards: tuple[Card, ...] = ()
        while True:
            cards += () if verb in (*CARDLESS, Verb.DRAWS) else node.step.cards
            more = _continuation(node)
            if not more or verb is Verb.ADDS:
                yield from ((Pick(verb, codes), node) for codes in self.spellings(cards))
            if not more:
                return
            node = more

    def spellings(self, cards: tuple[Card, ...]) -> Iterator[tuple[str, ...]]:
        """The ways to pick these cards from the hand, if some are only half remembered."""
        named = [card for card in cards if card.known and card & self.hand]
        if len(named) == len(cards):
            yield tuple(sorted(card.code for card in named))
            return
        vague = [card for card in cards if card not in named]
        unnamed = self.table.sizes[self.seat] - self.hand.bit_count()
        rest = [c for c in each(self.hand) if c not in named and any(c & kind for kind in vague)]
        for hidden in range(min(unnamed, len(vague)) + 1):
            for some in combinations(rest, len(vague) - hidden):
                if pair_off(some, vague) is not None:
                    yield ("*",) * hidden + tuple(sorted(card.code for card in (*named, *some)))


def _continuation(node: Node) -> Node | None:
    """The next step, if it only lays more of the same player's covers or additions."""
    step, following = node.step, node.next
    if step.action not in PIECEMEAL or not following or following.step.question:
        return None
    alike = (following.step.action, following.step.player) == (step.action, step.player)
    return following if alike else None


def _grade(worth: Worth | None, standard: Worth | None, *, praised: bool) -> str:
    """What a pick with no mark earns, beside the ``standard`` that the solution sets."""
    if worth and worth.sound:
        return "right" if worth.exact and praised else "sound"
    if not worth or not worth.worse:
        return "other"
    # It is not to be called weaker than a solution that is itself a mistake, unless that is proved.
    if standard and standard.worse and not (worth.exact and worth.chance < standard.chance):
        return "other"
    return "weak"


def _key(cards: tuple[Card, ...]) -> str:
    return " ".join(sorted(card.code for card in cards))
