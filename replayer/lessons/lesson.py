"""A lesson: a replay made ready for a reader of one language."""

from functools import cached_property

from notation import Card
from notation.cards import each, union
from notation.record import paragraphs

from ..analysis.analysis import Analysis
from ..analysis.judgement import Judgement
from ..checking import Stretch
from ..results.deal_reasons import reasons
from ..results.steps import Replay
from .figures import omissions
from .grader import Grader
from .narration import Narrator, Telling
from .notes import Notes, notes
from .picks import Pick
from .puzzle import Puzzle
from .tree import Node, unfold
from .views import with_whole_moves
from .wording import game_name, title_of, words
from .worth import Worth


class Lesson:
    """All that a page is made from: the steps, their words, and what each answer is worth.

    The arguments are those of ``viewer``.
    """

    def __init__(
        self,
        replay: Replay,
        lang: str,
        analysis: Analysis | None = None,
        *,
        preview: bool = False,
        notes: bool = False,
    ) -> None:
        self.replay = with_whole_moves(replay) if analysis else replay
        self.record, self.lang, self.preview = replay.record, lang, preview
        # A page made for one view has no review, since that is of every hand.
        self.analysis = None if replay.narrowed else analysis
        # The author sees every hand, so on such a page his words wait to be asked for.
        self.notes_wait = replay.narrowed and not notes
        self.texts = words.texts(lang)
        self.names = self.record.names(lang)
        self.narrator = Narrator(replay, lang)
        self.game, self.title = game_name(self.record, lang), title_of(self.record, lang)

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The record as a puzzle, if it is one. With an analysis it is shown as a review."""
        return None if self.analysis else Puzzle.of(self.replay)

    @cached_property
    def nodes(self) -> list[Node]:
        return self.puzzle.written if self.puzzle else unfold(self.replay, one_view=self.one_view)

    @cached_property
    def grader(self) -> Grader:
        return Grader(self.replay.game, self.nodes, self.analysis, preview=self.preview)

    @property
    def one_view(self) -> bool:
        """Whether the page has one view to offer: that of ``seen_by``, or a puzzle's open hands."""
        return self.replay.narrowed or bool(self.puzzle)

    @property
    def subtitle(self) -> list[str]:
        """The parts of the line under the title."""
        game = None if self.title.casefold().startswith(self.game.casefold()) else self.game
        tags = (self.record.text(key, self.lang) for key in ("Date", "Author"))
        return [part for part in (game, ", ".join(self.names), *tags) if part]

    def say(self, key: str, /, **values: object) -> str:
        return words(key, **values).say(self.lang)

    @property
    def judgements(self) -> dict[Node, list[Judgement]]:
        """What the analysis found at each step, if there is one."""
        return self.grader.judgements if self.analysis else {}

    @property
    def omissions(self) -> list[str]:
        """What the analysis left out, and why."""
        return [one.say(self.lang) for one in omissions(self.analysis)] if self.analysis else []

    def is_mistake(self, node: Node) -> bool:
        return bool(self.grader.mistake(node))

    def puzzle_asks(self, node: Node) -> bool:
        return bool(self.puzzle and node in self.puzzle.lines)

    def worths(self, node: Node) -> dict[Pick, Worth]:
        """What is known of the picks that could be made in place of a step."""
        return self.puzzle.worths.get(node, {}) if self.puzzle else self.grader.worths(node)

    def line(self, node: Node, pick: Pick, worth: Worth) -> Node | None:
        """The imagined step that a pick leads to in place of this one, if it is played out."""
        return self.puzzle.lines[node][pick] if self.puzzle else self.grader.line(node, worth)

    @property
    def imagined(self) -> list[Node]:
        """The steps of all the lines that have been asked for."""
        return (self.puzzle or self.grader).imagined.nodes

    def telling(self, node: Node) -> Telling:
        """A step in words, for the first view."""
        return self.narrator.tellings(node)[0]

    def notes(self, node: Node) -> Notes:
        """The comment on a step, with the introduction first and the conclusion last."""
        comments = [
            () if node.parent else self.record.introduction,
            node.step.comment,
            self.record.conclusion if node.is_last else (),
        ]
        found = Notes([], [])
        for author, review in (notes(comment, self.lang) for comment in comments if comment):
            found.author.extend(author)
            if not self.replay.narrowed or (node.step.player and node.seat == self.replay.seat):
                found.review.extend(review)
        if remarks := self.grader.remarks.get(node):
            found.review.append(" ".join(remark.say(self.lang) for remark in remarks))
        return found

    def comment(self, node: Node) -> list[str]:
        """The notes on a step that are printed with it."""
        author, review = self.notes(node)
        return review if self.notes_wait else author + review

    def prompt(self, node: Node) -> list[str]:
        """The author's question before a step."""
        return paragraphs(node.step.question, self.lang, asks=True)

    def deductions(self, stretch: Stretch) -> dict[Card, str]:
        """How each card that the record does not state was worked out, between two gaps."""
        if self.puzzle:
            return {}
        sights = (node.step.sight for node in self.nodes if node.step.stretch is stretch)
        deduced = union(union(sight.held) & ~sight.followed for sight in sights)
        if self.one_view or not deduced:
            return dict.fromkeys(each(deduced), self.texts["memory.nowhere-else"])
        found = reasons(stretch, self.names)
        return {card: reason.text.say(self.lang) for card, reason in found.items()}
