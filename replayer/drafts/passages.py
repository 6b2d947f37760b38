"""Passages of the story, and the doubts, set as comments by the moves of a draft."""

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

import notation
from notation import Record
from notation.diagnostics import printable
from notation.record import Remark

from .doubts import Doubt
from .mentions import Mention
from .plays import ToldPlay
from .story import Story
from .wording import words

# A sentence of more letters than this is cut where its moves are, as one with no full stop is.
_LONG = 400
# So many letters before its first move stay with that move.
_LEAD_IN = 40


def passages_of(story: Story, plays: list[ToldPlay], mentions: list[Mention]) -> list[list[str]]:
    """The passages of the story that stand before the first play, and then those by each play."""
    told = [at for at, play in enumerate(plays) if not play.supplied]
    starts = sorted(mentions[plays[at].first].start for at in told)
    clauses = sorted({mentions[plays[at].first].clause for at in told})
    found: list[list[str]] = [[] for _ in range(len(plays) + 1)]
    for start, end, _ in story.sentences:
        cuts = clauses[bisect_left(clauses, start) : bisect_left(clauses, end)]
        if story.text[start:end].rstrip('»”")')[-1:] in ".!?…" and end - start <= _LONG:
            cuts = []
        if cuts and cuts[0] - start <= _LEAD_IN:
            del cuts[0]
        for left, right in pairwise([start, *cuts, end]):
            count = bisect_left(starts, right)
            found[told[count - 1] + 1 if count else 0].append(story.text[left:right])
    return found


def place_of(at: int, plays: list[ToldPlay]) -> int:
    """How many plays stand above a doubt about a mention. A supplied move has it right below."""
    count = sum(play.first <= at for play in plays)
    if count > 1 and plays[count - 2].supplied and plays[count - 2].first == at:
        return count - 1
    if count < len(plays) and plays[count].supplied and plays[count].first == at + 1:
        return count + 1
    return count


def commented(
    record: Record, told: list[list[str]], doubts: list[list[Doubt]]
) -> tuple[str, list[list[Doubt]]]:
    """The text of a record with these passages and doubts, and the doubts with their lines.

    Each list has what stands before the first move, and then what stands by each move.
    """

    def mark(doubt: Doubt) -> Remark:
        return _remark(words("doubt.marked", doubt=doubt.message(record.lang)).say(record.lang))

    remarks = [(*map(_remark, a), *map(mark, b)) for a, b in zip(told, doubts, strict=True)]
    for move, comment in zip(record.moves, remarks[1:], strict=False):
        move.comment = comment
    text = notation.write(replace(record, introduction=remarks[0]))
    lines = enumerate(text.split("\n"), 1)

    def with_line(doubt: Doubt) -> Doubt:
        own = f"// {mark(doubt).text}"
        return replace(doubt, line=next(number for number, line in lines if line.strip() == own))

    return text, [list(map(with_line, some)) for some in doubts]


def _remark(text: str) -> Remark:
    return Remark(printable(" ".join(text.split())))
