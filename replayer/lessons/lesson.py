"""A replay made ready for a reader of one language."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property

from notation import Card, Verb
from notation.cards import each, union
from notation.record import paragraphs

from ..analysis.analysis import Analysis
from ..checking import Stretch
from ..deduction.budget import STEPS, Budget, OutOfBudget
from ..results.deal_reasons import reasons
from ..results.steps import Replay
from ..solver import Solver
from .narration import Narrator, Telling
from .picks import Pick
from .puzzle import Puzzle
from .reviewing import Choices, appraise, choices_of
from .tree import Node, line_from, unfold
from .wording import game_name, title_of, words
from .worth import Worth, ending_at, judged, proved

# A page is made at each keystroke in the browser, so its questions get little of the solver.
_SOLVING = STEPS // 10


class Lesson:
    def __init__(
        self,
        replay: Replay,
        lang: str,
        analysis: Analysis | None = None,
        *,
        draft: bool = False,
        notes: bool = False,
    ) -> None:
        # The author sees every hand, so on one player's page his words wait to be asked for.
        self.notes_wait = replay.narrowed and not notes
        self.analysis, self.draft = analysis, draft
        self.replay, self.record, self.lang = replay, replay.record, lang
        self.texts = words.texts(lang)
        self.names = self.record.names(lang)
        self.narrator = Narrator(self.record, replay.start, lang)
        self.game, self.title = game_name(self.record, lang), title_of(self.record, lang)
        self._told: dict[Hashable, list[Telling]] = {}
        self.solver = Solver(replay.start.state.settings, Budget(steps=_SOLVING))

    @cached_property
    def puzzle(self) -> Puzzle | None:
        return Puzzle.of(self.replay)

    @cached_property
    def nodes(self) -> list[Node]:
        return self.puzzle.written if self.puzzle else unfold(self.replay, one_view=self.narrowed)

    @property
    def narrowed(self) -> bool:
        """Whether the page has one view to offer: that of ``seen_by``, or a puzzle's open hands."""
        return self.replay.narrowed or bool(self.puzzle)

    @property
    def facts(self) -> list[str]:
        """The line under the title."""
        game = None if self.title.casefold().startswith(self.game.casefold()) else self.game
        tags = (self.record.text(key, self.lang) for key in ("Date", "Author"))
        return [fact for fact in (game, ", ".join(self.names), *tags) if fact]

    def say(self, key: str, /, **values: object) -> str:
        return words(key, **values).say(self.lang)

    @cached_property
    def choices(self) -> Choices:
        """What the analysis found at each step; with none, estimates at the author's questions."""
        main = list(line_from(self.nodes[0]))
        if self.analysis and not self.narrowed:
            return choices_of(self.analysis, main)
        asked = [node for node in main if node.step.question and self.may_estimate(node)]
        asked = [node for node in asked if not self.asks_a_fact(node)]
        game = self.replay.game
        return appraise(game, asked) if asked and game.valid and not self.draft else {}

    def asks_a_fact(self, node: Node) -> bool:
        """Whether a question has one answer. With a mark on any move it asks for a good one."""
        return bool(node.step.question) and not any(line.step.mark for line in node.alternatives)

    def may_estimate(self, node: Node) -> bool:
        """An estimate comes from the mover's hand, which a page for one view may not show."""
        hand = node.before.hands.get(node.step.player or "", ())
        hidden = self.narrowed and not all(card.known for card in hand)
        return not hidden and not ending_at(node.before)

    def faulted(self, node: Node) -> bool:
        """Whether the analysis that was asked for calls a step a mistake."""
        return bool(self.analysis) and any(one.mistake for one in self.choices.get(node, ()))

    def worths(self, node: Node) -> dict[Pick, Worth]:
        """What is known of the picks that could be made in place of a step."""
        if self.puzzle:
            return self.puzzle.worths.get(node, {})
        before, seat = node.before, node.seat
        if (node.step.question or self.faulted(node)) and (ending := ending_at(before)):
            with suppress(OutOfBudget):
                return proved(self.solver, ending, seat)
        first = next((one for one in self.choices.get(node, ()) if not one.part), None)
        return judged(first, before, seat) if first else {}

    def imagined(self, node: Node) -> dict[Pick, Node]:
        """Where each pick leads, if this is a step that a puzzle asks for."""
        return self.puzzle.lines.get(node, {}) if self.puzzle else {}

    def tellings(self, node: Node) -> list[Telling]:
        """A step in words, for each view."""
        if node.situation not in self._told:
            earlier = node.parent.views if node.parent else None
            self._told[node.situation] = self.narrator.tell(node.views, earlier)
        told = self._told[node.situation]
        return [self.closing(node, one) for one in told] if self.is_last(node) else told

    def telling(self, node: Node) -> Telling:
        return self.tellings(node)[0]

    def closing(self, node: Node, telling: Telling) -> Telling:
        table, endings = node.step.state, [telling.news]
        if not table.over and node.parent and node.step.action is not Verb.GAP:
            endings.append(self.say("news.unfinished", name=self.names[table.mover]))
        if not self.replay.exact:
            endings.append(self.say("news.inexact"))
        return telling._replace(news=" ".join(filter(None, endings)))

    def is_last(self, node: Node) -> bool:
        return bool(node.id) and not node.depth and not node.next

    def comment(self, node: Node) -> list[str]:
        """The author's words at a step, with his introduction first and his conclusion last."""
        remarks = [
            () if node.parent else self.record.introduction,
            node.step.comment,
            self.record.conclusion if self.is_last(node) else (),
        ]
        return [text for some in remarks if some for text in paragraphs(some, self.lang)]

    def prompt(self, node: Node) -> list[str]:
        """The author's question before a step."""
        return paragraphs(node.step.question, self.lang, asks=True)

    def deductions(self, stretch: Stretch) -> dict[Card, str]:
        """How each card that the record does not state was worked out, between two gaps."""
        if self.puzzle:
            return {}
        sights = (node.step.sight for node in self.nodes if node.step.stretch is stretch)
        deduced = union(union(sight.held) & ~sight.followed for sight in sights)
        if self.narrowed or not deduced:
            return dict.fromkeys(each(deduced), self.texts["memory.nowhere-else"])
        found = reasons(stretch, self.names)
        return {card: reason.text.say(self.lang) for card, reason in found.items()}
