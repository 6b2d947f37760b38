"""Whole stories, in many voices, against their true records."""

import re
from pathlib import Path

import pytest

import replayer
from tests.drafts.fitting import choices_of, fitted
from tests.drafts.scoring import STORIES, score
from tests.support import one

DICTATED = Path(__file__).with_name("dictated.txt").read_text("utf-8")


def comments(draft):
    lines = (line.strip() for line in draft.text.splitlines())
    return " ".join(line[3:] for line in lines if re.match("// (?!Doubt: |Сомнение: )", line))


def test_nearly_every_play_is_right_and_a_faulty_draft_has_doubts():
    """On a seventh of the stories. The benchmark takes them all."""
    paths = sorted(STORIES.glob("*.txt"))[::7]
    games = {one(path.with_suffix(".durak").read_bytes()).game for path in paths}
    assert (len(games), {path.stem[-2:] for path in paths}) == (4, {"en", "ru"})
    scores = [score(path) for path in paths]
    true, right, wrong, own_heading, _ = map(sum, zip(*scores, strict=True))
    faulty = [each for each in scores if not each.whole]
    assert right / true >= 0.95
    assert wrong / true <= 0.04
    assert own_heading >= 0.9 * len(scores)
    assert len(faulty) <= len(scores) / 4
    assert sum(not each.has_doubts for each in faulty) <= len(faulty) / 5
    assert sum(each.has_doubts for each in scores if each.whole) <= (len(scores) - len(faulty)) / 2


def test_fitting_learns_what_a_verb_tells():
    weights = fitted([choices_of(path) for path in sorted(STORIES.glob("0*.txt"))])
    assert weights["verb: beats", "beats"] > weights["verb: beats", "leads"]
    assert weights["verb: leads", "leads"] > weights["verb: leads", "beats"]


@pytest.mark.parametrize("name", ["01-ru", "02-ru", "03-en", "16-ru", "21-en"])
def test_nothing_of_a_story_is_lost(name):
    story = (STORIES / f"{name}.txt").read_text("utf-8")
    assert comments(replayer.draft(story)).split() == story.split()


def test_a_chat_loses_only_its_names_and_times():
    story = (STORIES / "18-en.txt").read_text("utf-8")
    messages = re.sub(r"(?m)^\[.*?\] \w+: ", "", story)
    assert comments(replayer.draft(story)).split() == messages.split()


def test_a_dictation_is_drafted_whole_and_cut_where_the_moves_are():
    draft = replayer.draft(DICTATED)
    moves = one(draft.text).moves
    assert [move.code for move in moves[-2:]] == ["leads 7d", "beats 7d/10h"]
    assert moves[1].comment[0].text == "петя побил десяткой червей"
    assert draft.doubts == ()


def test_a_cover_that_does_not_beat_is_doubted_in_the_rules_words():
    story = DICTATED.replace("маша бьёт валетом треф", "маша бьёт шестёркой треф")
    draft, whole = replayer.draft(story), one(replayer.draft(DICTATED).text)
    doubt = draft.doubts[0]
    assert story[doubt.start : doubt.end] == "шестёркой треф"
    assert "6♣ does not beat 7♣" in doubt.message()
    assert doubt.message("ru") in draft.text.splitlines()[doubt.line - 1]
    pairs = zip(one(draft.text).moves, whole.moves, strict=True)
    assert [ours.code for ours, true in pairs if ours.code != true.code] == ["beats 7c/*"]
