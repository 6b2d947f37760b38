"""Puzzles: endings in which exactly one move wins, and it is not the obvious one.

Each is a position record of its own, with its question, its winning line and one refutation.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from notation import Card, Move, Record, Verb
from notation.cards import CARDS, DECKS, each
from notation.languages import LANGUAGES
from notation.record import Remark
from notation.wording import Message

from ..analysis.choices import FOLLOWING, Choice, choices
from ..analysis.explaining import as_told, refutation
from ..analysis.judge import Judge
from ..analysis.judgement import Judgement
from ..analysis.options import Option
from ..analysis.refutations import joined
from ..analysis.wording import name
from ..checking import CheckedGame, checked
from ..deduction.budget import Budget, OutOfBudget
from ..lessons.puzzle import Puzzle
from ..play.moves import as_move
from ..results.steps import replay
from ..rules import GAMES, HOUSE_RULES
from ..solver import Outcome, is_ending, rival
from .wording import words

# Each difficulty, and the fewest traps that a puzzle of it has.
DIFFICULTIES = {"easy": 0, "medium": 5, "hard": 8}
# A person cannot think through an ending with more cards than this in a hand.
_MOST_CARDS = 8
# The solver's steps for an ending of a game, and for one dealt at random, which is easily replaced.
_SOLVING, _SOLVING_DEALT = 20_000, 2_000
# The sizes of the hands among which each difficulty is looked for.
_SIZES = {"easy": (2, 3), "medium": (3, 4), "hard": (4, 5)}


@dataclass(frozen=True)
class DrawnPuzzle:
    """A puzzle that was found in a game or a random deal, as a record of its own.

    ``traps`` counts the options along the winning line that would give the win away.
    One from a game has the ``turn`` and the ``line`` there, and is ``missed`` if he went wrong.
    """

    record: Record
    traps: int
    turn: int | None = None
    line: int | None = None
    missed: bool = False

    @property
    def difficulty(self) -> str:
        return [level for level, least in DIFFICULTIES.items() if self.traps >= least][-1]

    @property
    def key(self) -> str:
        """The same for puzzles that differ only in their players, or in which suit is which."""
        record = self.record
        piled = [(card,) for card in record.pile]
        places = [*(record.hands[player] for player in record.players), *piled]
        suits = [
            "/".join(",".join(str(c.rank) for c in sorted(cs) if c.suit == suit) for cs in places)
            for suit in range(4)
        ]
        trumps = suits.pop(record.trump.suit or 0)
        return " ".join([record.game, *sorted(record.rules), trumps, *sorted(suits)])

    def credited(self, source: Message, lang: str) -> Record:
        """Its record in this language, with a title, the ``Source`` and the ``Difficulty``."""
        titles = {one: " – ".join(self.record.names(one)) for one in LANGUAGES}
        sources = {one: " ".join(source.say(one).split()) for one in LANGUAGES}
        texts = _tag("Title", titles, lang) | _tag("Source", sources, lang)
        return replace(self.record, texts=texts | _difficulty_tag(self.difficulty, lang), lang=lang)


def difficulty_of(record: Record) -> str | None:
    """The difficulty that a puzzle's record states, in whichever language."""
    for level, lang in product(DIFFICULTIES, LANGUAGES):
        if _difficulty_tag(level, lang).items() <= record.texts.items():
            return level
    return None


def puzzles_of(game: CheckedGame, missed_by: int | None = None) -> list[DrawnPuzzle]:
    """The puzzles of a valid game in the order of play: all, or those that one seat got wrong."""
    found = []
    # An earlier ending leads to the later ones, so the first that is too large ends the search.
    with suppress(OutOfBudget):
        for choice in (one for one in _endings(game) if missed_by in (None, one.seat)):
            puzzle = _puzzle(_position(choice), _SOLVING, choice.played)
            wanted = puzzle and (puzzle.missed or missed_by is None)
            if puzzle and wanted and Puzzle.of(replay(puzzle.record)):
                found.append(replace(puzzle, turn=choice.turn, line=choice.line()))
    return found[::-1]


def new_puzzles(
    game: str, players: Sequence[str], difficulty: str, rng: Random
) -> Iterator[DrawnPuzzle]:
    """Puzzles of this difficulty without end, found among endings that are dealt at random."""
    # With a pile the cards go round, so small hands are hard enough and large ones too slow.
    sizes = _SIZES["medium" if GAMES[game].pile else difficulty]
    while True:
        with suppress(OutOfBudget):
            puzzle = _puzzle(_dealt(game, players, sizes, rng), _SOLVING_DEALT)
            if puzzle and puzzle.difficulty == difficulty:
                yield puzzle


def _endings(game: CheckedGame) -> Iterator[Choice]:
    """From the last backwards, the choices that a position record could begin with."""
    following = Budget(steps=FOLLOWING)
    for stretch in reversed(game.stretches):
        if not is_ending(stretch.table) and not stretch.table.over:
            continue
        for choice in reversed(choices(stretch, 0, following)):
            table = choice.table
            known = choice.every_deal and len({m.position.key for m in choice.moments}) == 1
            small = max(table.sizes) <= _MOST_CARDS and len(choice.first.options) > 1
            if known and small and table.between_turns and is_ending(table):
                yield choice


def _position(choice: Choice) -> Record:
    """The ending as a record of its two players, of whom the first is to move."""
    game, (table, hands, *_) = choice.record, choice.first.position
    seats = choice.seat, rival(table, choice.seat)
    return Record(
        game.game,
        tuple(game.players[seat] for seat in seats),
        CARDS[None, game.trump.suit],
        first=choice.player,
        hands={game.players[seat]: tuple(each(hands[seat])) for seat in seats},
        deck=game.deck,
        rules=tuple(rule for rule in game.rules if HOUSE_RULES[rule].in_endings),
        position=True,
        pile=tuple(table.cards),
        translated_players={
            lang: tuple(names[seat] for seat in seats)
            for lang, names in game.translated_players.items()
        },
    )


def _dealt(game: str, players: Sequence[str], sizes: tuple[int, int], rng: Random) -> Record:
    deck: list[Card] = rng.sample(list(each(DECKS[36])), 2 * max(sizes))
    hands = {p: tuple(sorted(deck.pop() for _ in range(rng.randint(*sizes)))) for p in players}
    trump = CARDS[None, rng.randrange(4)]
    return Record(game, tuple(players), trump, first=players[0], hands=hands, position=True)


def _puzzle(position: Record, solving: int, played: Option | None = None) -> DrawnPuzzle | None:
    """The puzzle that a position is, if it is one. Raises ``OutOfBudget`` if it is too large."""
    start = checked(position).last
    judge = Judge(start.opening.settings, solving=Budget(steps=solving))
    judgement = judge.solve(choices(start, 0, Budget())[0])
    if not judgement or not _has_one_hidden_win(judgement):
        return None
    missed = played in judgement.options[1:]
    tempting = next(o for o in judgement.choice.first.options if o == played or not missed)
    record = replace(position, moves=_solution(judgement, tempting), fool=position.players[1])
    game = CheckedGame.of(record)
    if not game.valid:  # the budget did not reach the end of the line
        return None
    own = (judge.solve(choice) for choice in choices(game.last, 0, Budget()) if not choice.seat)
    traps = sum(one.worse(option) for one in own if one for option in one.options)
    return DrawnPuzzle(record, traps, missed=missed)


def _has_one_hidden_win(judgement: Judgement) -> bool:
    wins = [option for option in judgement.options if judgement.outcome(option) is Outcome.WIN]
    return len(wins) == 1 and wins[0] != judgement.choice.first.options[0]


def _solution(judgement: Judgement, tempting: Option) -> list[Move]:
    """The winning line, asked for at its first move, where a ``tempting`` move is refuted."""
    choice = judgement.choice
    first, *rest = _numbered(judgement)
    (wrong,) = as_told(judgement, tempting)
    wrong = replace(wrong, mark="?", comment=_remarks(refutation(judgement, tempting)))
    question = words("puzzle.question", name=name(choice.record, choice.player))
    asked = _remarks([question], asks=True)
    return [replace(first, mark="!", before=asked, variations=([wrong],)), *rest]


def _numbered(judgement: Judgement) -> Iterator[Move]:
    position, players = judgement.choice.first.position, judgement.choice.record.players
    turn = 0
    for action in joined(judgement.line(judgement.better)):
        begins = position.table.between_turns
        turn += begins
        position = position.after(action)
        if action.verb not in (Verb.DONE, Verb.PASSES):
            yield replace(as_move(action, players), number=turn if begins else None)


def _remarks(sentences: list[Message], *, asks: bool = False) -> tuple[Remark, ...]:
    said = {lang: " ".join(one.say(lang) for one in sentences) for lang in LANGUAGES}
    return tuple(Remark(text, lang, asks) for lang, text in said.items() if text)


def _tag(key: str, texts: dict[str, str], lang: str) -> dict[str, str]:
    """A free-text tag in one language, and the translations that differ from it."""
    others = {f"{key}.{other}": text for other, text in texts.items() if text != texts[lang]}
    return {key: texts[lang]} | others


def _difficulty_tag(level: str, lang: str) -> dict[str, str]:
    """The notation does not know this tag, and keeps it as it is written."""
    return {words("difficulty.tag").say(lang): words(f"difficulty.{level}").say(lang)}
