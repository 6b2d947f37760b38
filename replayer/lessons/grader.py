"""The grader: which judgement belongs to which step of a lesson, and what follows from it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property

from notation import Verb
from notation.cards import union
from notation.wording import Message

from ..analysis.analysis import Analysis
from ..analysis.explaining import refutation, supposing
from ..analysis.judge import SOLVING, Judge
from ..analysis.judgement import Judgement
from ..analysis.review import review
from ..checking import CheckedGame
from ..deduction.budget import Budget, OutOfBudget
from ..rules import Action
from .imagined import Imagined
from .notes import asks_a_fact
from .picks import Pick
from .tree import Node, line_from
from .worth import Worth, choice_after, with_every_pick, worths

# A preview is made at each keystroke in the browser, so its questions get little of the solver.
_PREVIEW_SOLVING = SOLVING // 10


class Grader:
    """The source of what a reader's picks are worth, and of the lines that show it.

    The judgements are those of the ``analysis``. With none, the moves that the author marks
    and asks for are reviewed as an analysis would review them. A ``preview`` has only what is
    quickly solved, and no lines.
    """

    def __init__(
        self, game: CheckedGame, nodes: list[Node], analysis: Analysis | None, *, preview: bool
    ) -> None:
        self.game, self.analysis, self.preview = game, analysis, preview
        self.main = list(line_from(nodes[0]))
        solving = Budget(steps=_PREVIEW_SOLVING if preview else SOLVING)
        self.judge = Judge(nodes[0].step.state.settings, solving=solving)
        self.imagined = Imagined(len(nodes))
        # What is said at the first step of each imagined line.
        self.remarks: dict[Node, list[Message]] = {}
        self._lines: dict[tuple[Node, Worth], Node | None] = {}

    @cached_property
    def judgements(self) -> dict[Node, list[Judgement]]:
        """The choices that begin at each step. Each card that is thrown in is a choice."""
        if self.analysis:
            return self._placed(
                self.analysis._review.judgements, self.analysis._annotation.index_of
            )
        asked = {_index(node) for node in self.main if node.step.question and not asks_a_fact(node)}
        if self.preview or not asked or not self.game.valid:
            return {}
        found = review(self.game, only=asked).judgements
        return self._placed(found, lambda judgement: judgement.choice.index())

    def _placed(
        self, judgements: Iterable[Judgement], index: Callable[[Judgement], int]
    ) -> dict[Node, list[Judgement]]:
        nodes = {(_index(node), node.step.player): node for node in self.main if node.step.move}
        placed: dict[Node, list[Judgement]] = {}
        for judgement in judgements:
            choice = judgement.choice
            # A pass has a step only if it is written, as a faulty one is once annotated.
            told = choice.played and (choice.first.plays[0].written or judgement.mistake)
            if told and (node := nodes.get((index(judgement), choice.player))):
                placed.setdefault(node, []).append(judgement)
        return placed

    def mistake(self, node: Node) -> Judgement | None:
        """The mistake that the analysis finds in a step, if there is an analysis."""
        found = self.judgements.get(node, ()) if self.analysis else ()
        return next((judgement for judgement in found if judgement.mistake), None)

    def worths(self, node: Node) -> dict[Pick, Worth]:
        """What is known of the picks that could be made in place of a step."""
        first, covers = _defence_so_far(node)
        judgement = next(iter(self.judgements.get(first, ())), None)
        found = worths(judgement, covers) if judgement else {}
        if not (node.step.question or self.mistake(node)):
            return found
        choice = (
            with_every_pick(judgement.choice) if judgement else choice_after(node.before, node.seat)
        )
        if choice and (choice.first.also or not judgement):
            with suppress(OutOfBudget):
                again = self.judge.judge(choice) if judgement else self.judge.solve(choice)
                return (worths(again) if again else {}) | found
        return found

    def line(self, node: Node, worth: Worth) -> Node | None:
        """A solved pick played out on the table, in place of a step that is asked for."""
        judgement = worth.judgement
        asked = node.step.question or self.mistake(node)
        starts_here = _laid_before(judgement) or judgement.choice.table.key == node.before.state.key
        if self.preview or not (asked and judgement.deals and starts_here):
            return None
        if (node, worth) not in self._lines:
            self._lines[node, worth] = None
            with suppress(OutOfBudget):
                self._lines[node, worth] = self._imagine(node, worth)
        return self._lines[node, worth]

    def _imagine(self, node: Node, worth: Worth) -> Node:
        assert node.parent
        judgement, option = worth
        kindest = max(judgement.deals, key=lambda deal: deal.outcomes[option])
        deal = judgement.refuting_deal(option) if worth.worse else kindest
        moves, own = judgement.line(option, deal), len(option.actions)
        position, earlier = deal.position, _laid_before(judgement)
        if earlier:  # the line replaces the whole step, so those cards go back into his hand
            hands = list(position.hands)
            hands[node.seat] |= union(card for action in earlier for card in action.cards)
            position = position._replace(table=node.before.state, hands=tuple(hands))
        first = self.imagined.line(node.parent, position, [*earlier, *moves[:own]], moves[own:])
        told = supposing(judgement, deal)
        if worth.worse and self.analysis:
            told = refutation(judgement, option)
        self.remarks[first] = told
        return first

    def refutation(self, node: Node) -> Node | None:
        """The line that punishes a step, if it is a mistake that is solved."""
        mistake = self.mistake(node)
        if not (mistake and mistake.played):
            return None
        return self.line(node, Worth(mistake, mistake.played))


def _index(node: Node) -> int:
    """The place of a step's move in the record's main line."""
    return node.step.stretch.offset + node.step.at


def _laid_before(judgement: Judgement) -> tuple[Action, ...]:
    """The cards that were thrown in before this one, in the same written move."""
    plays = judgement.choice.first.plays
    return plays[0].earlier if plays else ()


def _defence_so_far(node: Node) -> tuple[Node, list[Action]]:
    """The step at which a choice began, and the covers that he has laid since."""
    covers: list[Action] = []
    while node.parent and node.before.action is Verb.BEATS and node.before.state.open:
        if node.before.player != node.step.player:
            break
        node = node.parent
        pairs = zip(node.step.cards, node.step.beaten, strict=True)
        covers[:0] = [Action(Verb.BEATS, node.seat, (cover,), (card,)) for cover, card in pairs]
    return node, covers
