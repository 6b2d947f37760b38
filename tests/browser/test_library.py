"""My games never lose a move, and never score a game twice. The page's scripts run in Node."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import notation
import replayer
from replayer import Game, bots
from replayer.browser.wording import words
from tests.browser.calling import result
from tests.browser.phone import bare
from tests.support import ROOT, missing, one, played

SCRIPTS = ROOT / "site/docs/assets/checker"
# Two profiles, the first of which has a second tab.
HOME, AWAY, HOME_AGAIN = range(3)
HEADING = "Game: simple\nPlayers: Anna, Boris\nTrump: d\n"


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    """Gives a command of tabs.mjs to a tab, and answers that tab's calls to Python."""
    if not shutil.which("node"):
        missing("no Node.js on PATH")
    top = tmp_path_factory.mktemp("tabs")
    (top / "package.json").write_text('{"type": "module"}')
    folders = [shutil.copytree(SCRIPTS, top / str(tab)) for tab in range(3)]
    said = {key.removeprefix("script."): text for key, text in words.texts("en").items()}
    page = json.dumps({"lang": "en", "python": {}, "words": said})
    command = ["node", ROOT / "tests/browser/tabs.mjs", page, *folders]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:

        def exchange(message):
            print(json.dumps(message), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        def give(tab, name, **given):
            heard = exchange({"tab": tab, "name": name, "given": given})
            while "call" in heard:
                heard = exchange(result(heard["call"], **heard["given"]))
            assert "failed" not in heard, heard["failed"]
            return heard.get("result")

        yield give


@pytest.fixture
def tabs(node):
    node(HOME, "clear")
    return node


def listed(tabs, tab):
    return [game for game in tabs(tab, "games") if not game.get("deleted")]


def export(tabs, tab):
    return tabs(tab, "exported", ids=[game["id"] for game in listed(tabs, tab)])


def scored(tabs, tab):
    """How many games at a table are counted, and how many against the computer."""
    score = tabs(tab, "score")
    return [sum(row[1] for row in score[kind]["rows"]) // 2 for kind in ("table", "computer")]


@cache
def read(text):
    return one(text)


def moves(text):
    return tuple(move.code for move in read(text).moves if move.verb != "passes")


def title(text):
    return read(text).text("Title")


def cut(text, count):
    record = read(text)
    return notation.write(replace(record, moves=record.moves[:count], fool=None, tie=False))


def continued(text, count, seed):
    """The text with so many more moves, or as many as there are."""
    game, rng, record = Game.from_record(read(text)), Random(seed), read(text)
    for _ in range(count):
        if game.mover:
            game.push((bots.sensible if seed else bots.random)(game.view(game.mover), rng))
    return notation.write(replace(game.record(), texts=record.texts))


@cache
def whole(seed, name=None):
    record = played(seed, "podkidnoy", 2, 24, ())
    return notation.write(replace(record, texts={"Title": name or f"Game {seed}"}))


tab_numbers, picks = st.sampled_from((HOME, AWAY, HOME_AGAIN)), st.integers(0, 20)
runs, ways = st.sampled_from((200, 2, 0)), st.sampled_from(("file", "link", "paste"))


class Notebooks(RuleBasedStateMachine):
    """Each game has a title of its own, by which the test knows it and the page does not."""

    def __init__(self, tabs):
        super().__init__()
        self.tabs, self.files, self.count = tabs, [], 0
        tabs(HOME, "clear")
        # For each profile, the texts whose moves it must still have.
        self.owed = [set(), set()]
        # The games that had hardly begun when they were last the same in all their versions.
        self.young = set()

    def pick(self, tab, at, deleted=False):
        games = [game for game in self.tabs(tab, "games") if bool(game.get("deleted")) == deleted]
        return games[at % len(games)] if games else None

    def change(self, tab, game, text, how="tap"):
        if game.get("play") and how == "tap":
            self.tabs(tab, "play", id=game["id"], text=text)
        else:
            self.tabs(tab, "open", id=game["id"])
            self.tabs(tab, how, text=text)
        self.owed[tab % 2].add(text)

    @initialize(count=st.sampled_from((12, 0)), computer=st.booleans(), more=st.tuples(runs, runs))
    def start(self, count, computer, more):
        """Both profiles have one game, each goes on with it in its own way, and one hears back."""
        self.begin(HOME, count, computer)
        self.send(HOME, "file", tagged=True)
        for tab in (HOME, AWAY):
            self.go_on(tab, 0, more[tab], seed=tab)
        self.send(AWAY, "file", tagged=True)

    @rule(tab=tab_numbers, way=ways, tagged=st.booleans())
    def send(self, tab, way, tagged):
        self.export(tab, None)
        self.take_in(1 - tab % 2, len(self.files) - 1, way, tagged)

    @rule(tab=tab_numbers, count=st.sampled_from((0, 12)), computer=st.booleans())
    def begin(self, tab, count, computer):
        self.count += 1
        text = cut(whole(self.count), count)
        if computer:
            self.tabs(tab, "play", text=text, play={"bot": "strong", "seed": 7})
        else:
            self.tabs(tab, "begin", text=text)
        self.owed[tab % 2].add(text)
        self.young |= set() if count else {title(text)}

    @rule(tab=tab_numbers, at=picks, count=runs, seed=st.integers(0, 1))
    def go_on(self, tab, at, count, seed):
        if game := self.pick(tab, at):
            self.change(tab, game, continued(game["text"], count, seed))

    @rule(tab=tab_numbers, at=picks)
    def undo(self, tab, at):
        game = self.pick(tab, at)
        if game and len(told := moves(game["text"])) > 14:
            undone = {
                text for text in self.owed[tab % 2] if moves(text) == told[: len(moves(text))]
            }
            self.owed[tab % 2] -= undone
            self.change(tab, game, cut(game["text"], len(told) - 2))

    @rule(tab=tab_numbers, at=picks, lang=st.sampled_from(("en", "ru")))
    def edit(self, tab, at, lang):
        if game := self.pick(tab, at):
            text = notation.write(read(game["text"]), lang) + "// Well played.\n"
            self.change(tab, game, text, "rewrite")

    @rule(tab=tab_numbers, at=st.none() | picks)
    def export(self, tab, at):
        if game := self.pick(tab, at or 0):
            one_game = self.tabs(tab, "exported", ids=[game["id"]])
            self.files.append(export(self.tabs, tab) if at is None else one_game)
            assert all(replayer.check(r).diagnostics == () for r in notation.read(self.files[-1]))

    @rule(tab=tab_numbers, at=picks, way=ways, tagged=st.booleans())
    def take_in(self, tab, at, way, tagged):
        file = self.files[at % len(self.files)]
        texts = [text for text in bare(file).split("\n---\n") if text.strip()]
        if not tagged and self.young.isdisjoint(map(title, texts)):
            file = bare(file) if way == "file" or len(texts) == 1 else file
        before = [game["text"] for game in listed(self.tabs, tab)]
        if way == "paste":
            self.tabs(tab, "paste", text=file)
        else:
            self.tabs(tab, "receive", text=file, friend=way == "link", whole=way == "link")
        self.owed[tab % 2].update(texts)
        if {text.strip() for text in texts} <= {text.strip() for text in before}:
            assert len(listed(self.tabs, tab)) <= len(before)

    @rule(tab=tab_numbers, at=picks)
    def delete(self, tab, at):
        if game := self.pick(tab, at):
            self.tabs(tab, "remove", id=game["id"])

    @rule(tab=tab_numbers, at=picks)
    def restore(self, tab, at):
        if game := self.pick(tab, at, deleted=True):
            self.tabs(tab, "restore", id=game["id"])

    @invariant()
    def no_move_is_lost_and_no_game_is_scored_twice(self):
        for profile, owed in enumerate(self.owed):
            games = self.tabs(profile, "games")
            held = [(title(game["text"]), moves(game["text"])) for game in games]
            for text in owed:
                begun = [(name, codes[: len(moves(text))]) for name, codes in held]
                assert (title(text), moves(text)) in begun
            own = [read(g["text"]) for g in games if not (g.get("deleted") or g.get("friend"))]
            finished = {record.text("Title") for record in own if record.fool or record.tie}
            assert sum(scored(self.tabs, profile)) == len(finished)


def test_no_sequence_of_steps_loses_a_move_or_scores_a_game_twice(node):
    run_state_machine_as_test(
        lambda: Notebooks(node), settings=settings(max_examples=25, stateful_step_count=12)
    )


def test_an_export_brings_back_each_games_time_opponent_and_marks(tabs):
    play = {"bot": "strong", "seed": 7, "stopped": True}
    tabs(HOME, "play", text=cut(whole(1), 9), play=play)
    tabs(HOME, "play", text=whole(1), play=play, retry=True)
    tabs(HOME, "receive", text=whole(2), friend=True)
    tabs(HOME, "begin", text=whole(3))
    assert tabs(AWAY, "receive", text=export(tabs, HOME)) == ["new"] * 4
    assert export(tabs, AWAY) == export(tabs, HOME)
    assert [game.get("play") for game in listed(tabs, AWAY)] == [play, play, None, None]
    assert scored(tabs, AWAY) == scored(tabs, HOME) == [1, 0]


@pytest.mark.parametrize("carried", [str, bare])
def test_the_later_version_stays_and_two_that_diverged_are_both_kept(tabs, carried):
    tabs(HOME, "begin", text=cut(whole(1), 12))
    early = carried(export(tabs, HOME))
    tabs(AWAY, "receive", text=early)
    tabs(HOME, "tap", text=whole(1))
    late = carried(export(tabs, HOME))
    assert tabs(HOME, "receive", text=early, friend=True) == ["known"]
    assert tabs(AWAY, "receive", text=late) == ["later"]
    assert [game["text"] for game in listed(tabs, AWAY)] == [whole(1)]
    tabs(HOME, "tap", text=continued(cut(whole(1), 12), 200, 0))
    assert tabs(HOME, "receive", text=late) == ["diverged"]
    assert (len(listed(tabs, HOME)), scored(tabs, HOME)) == (2, [1, 0])


def test_a_review_written_into_a_game_against_the_computer_leaves_it_one_game(tabs):
    tabs(HOME, "play", text=whole(1), play={"bot": "strong", "seed": 7})
    tabs(HOME, "open", id=listed(tabs, HOME)[0]["id"])
    tabs(HOME, "rewrite", text=whole(1) + "// A review.\n")
    assert (len(listed(tabs, HOME)), scored(tabs, HOME)) == (1, [0, 1])


def test_a_game_pasted_again_in_other_words_is_not_added(tabs):
    tabs(HOME, "paste", text=whole(1))
    tabs(HOME, "paste", text=whole(2))
    tabs(HOME, "paste", text=notation.write(read(whole(1)), "ru", words=True))
    assert [game["text"] for game in listed(tabs, HOME)] == [whole(1), whole(2)]


def test_a_text_mended_by_pasting_stays_one_game_and_another_faulty_one_does_not_replace_it(tabs):
    for left in range(6, 0, -1):
        tabs(HOME, "paste", text=whole(1).replace("beats", "baets", left))
    faulty = whole(2).replace("beats", "baets")
    for text in (whole(1), faulty, whole(3).replace("beats", "baets")):
        tabs(HOME, "paste", text=text)
    assert [game["text"] for game in listed(tabs, HOME)][:2] == [whole(1), faulty]
    assert len(tabs(HOME, "games")) == 3 + 6


def texts_of(games):
    return [game["text"] for game in games]


@pytest.mark.parametrize("step", [1, 100], ids=["letter by letter", "at once"])
def test_a_text_of_one_line_outlives_the_clearing_of_the_box_and_a_stray_word_does_not(tabs, step):
    story = "маша пошла с восьмёрки треф петя побил десяткой"
    tabs(HOME, "paste", text=story)
    tabs(HOME, "edit", texts=[*(story[:end] for end in range(len(story) - step, 0, -step)), ""])
    tabs(HOME, "edit", texts=["a", "ab", "a", ""])
    tabs(HOME, "open", id=listed(tabs, HOME)[0]["id"])
    tabs(HOME, "edit", texts=["a", ""], overAll=True)
    assert texts_of(listed(tabs, HOME)) == texts_of(tabs(HOME, "games")) == [story]


@pytest.mark.parametrize(
    "text", [whole(1), whole(1).replace("beats", "baets", 1)], ids=["", "typo"]
)
def test_a_text_cut_short_does_not_replace_the_one_that_it_is_pasted_over(tabs, text):
    at = text.rindex(" leads ")
    for end in (None, -3, at + len(" lea"), at + len(" leads 1")):
        tabs(HOME, "paste", text=text[:end])
        assert texts_of(listed(tabs, HOME))[0] == text


@pytest.mark.parametrize(
    ("written", "instead"),
    [("Trump: \\w+", "Trump: "), ("Anna, Boris", "Boris, Anna"), ("Anna", "anna")],
)
def test_a_game_whose_table_is_written_otherwise_is_the_same_game(tabs, written, instead):
    text = notation.write(replace(read(whole(1)), hands={}, talon=()))
    other = re.sub(written, instead, text)
    assert other != text
    tabs(HOME, "paste", text=text)
    assert tabs(HOME, "receive", text=other) == ["known"]
    tabs(AWAY, "paste", text=other)
    tabs(AWAY, "receive", text=text)
    assert scored(tabs, HOME) == scored(tabs, AWAY) == [1, 0]
    assert read(listed(tabs, AWAY)[0]["text"]).trump.known


@pytest.mark.parametrize("linked", [whole(1), cut(whole(1), 12)], ids=["same", "earlier"])
def test_my_own_copy_of_a_game_that_came_by_a_link_makes_it_mine(tabs, linked):
    tabs(HOME, "begin", text=linked)
    link = export(tabs, HOME)
    tabs(HOME, "tap", text=whole(1))
    file, (mine,) = export(tabs, HOME), listed(tabs, HOME)
    tabs(HOME, "remove", id=mine["id"])
    for tab in (HOME, AWAY):
        tabs(tab, "receive", text=link, friend=True)
        tabs(tab, "paste", text=bare(link))
        assert [game["friend"] for game in listed(tabs, tab)] == [True]
    tabs(HOME, "restore", id=mine["id"])
    tabs(AWAY, "receive", text=file)
    assert scored(tabs, HOME) == scored(tabs, AWAY) == [1, 0]


RESULTS = [f"Game: simple\nPlayers: Anna, Boris\n...\nFool: {name}\n" for name in ("Anna", "Boris")]


@pytest.mark.parametrize("games", [[whole(1), whole(2)], RESULTS], ids=["moves", "results"])
@pytest.mark.parametrize("left", [0, 1])
def test_the_records_of_one_text_stay_themselves_when_others_come_and_go(tabs, games, left):
    tabs(HOME, "paste", text=games[0])
    alone = export(tabs, HOME)
    tabs(HOME, "edit", texts=["---\n".join(games)])
    assert tabs(HOME, "receive", text=alone) == ["known"]
    file = export(tabs, HOME)
    tabs(HOME, "edit", texts=[games[left]])
    assert tabs(HOME, "receive", text=file) == ["known" if at == left else "new" for at in (0, 1)]
    assert scored(tabs, HOME) == [2, 0]


def test_a_link_to_an_unfinished_game_against_the_computer_does_not_open_its_text(tabs):
    for text in (cut(whole(1), 9), whole(2)):
        tabs(HOME, "play", text=text, play={"bot": "strong", "seed": 7})
    tabs(AWAY, "receive", text=export(tabs, HOME), friend=True)
    assert tabs(AWAY, "panels") == ["play", "check"]


def test_two_games_with_one_text_are_two_games(tabs):
    text = "Game: simple\nPlayers: Anna, Boris\n...\nFool: Anna\n"
    assert tabs(HOME, "receive", text=f"{text}---\n{text}") == ["new", "new"]
    assert tabs(HOME, "receive", text=bare(export(tabs, HOME))) == ["known", "known"]
    assert tabs(AWAY, "receive", text=export(tabs, HOME)) == ["new", "new"]
    assert scored(tabs, HOME) == scored(tabs, AWAY) == [2, 0]


def test_a_text_of_several_records_is_not_doubled_by_its_export(tabs):
    tabs(HOME, "paste", text=f"{whole(1)}---\n{cut(whole(2), 9)}")
    file = export(tabs, HOME)
    assert tabs(HOME, "receive", text=file) == ["known", "known"]
    assert tabs(HOME, "receive", text=whole(2)) == ["later"]
    assert (len(listed(tabs, HOME)), scored(tabs, HOME)) == (1, [2, 0])


@pytest.mark.parametrize("day", ["2025-03-08", "8.03.2025", "08.03.25 at home"])
def test_a_game_of_another_day_is_not_in_tonights_score(tabs, day):
    tabs(HOME, "paste", text=f"Date: {day}\n{whole(1)}")
    assert result("about", text=listed(tabs, HOME)[0]["text"])["day"] == "2025-03-08"
    assert scored(tabs, HOME) == [0, 0]


def test_a_change_held_while_storage_is_full_never_overwrites_another_tabs(tabs):
    held, stored = f"{HEADING}Anna leads 7h\n", f"{HEADING}Anna leads 8h\n"
    tabs(HOME, "begin", text=HEADING)
    tabs(HOME_AGAIN, "open", id=listed(tabs, HOME)[0]["id"])
    tabs(HOME, "fill", full=True)
    tabs(HOME, "tap", text=held)
    tabs(HOME, "fill", full=False)
    tabs(HOME_AGAIN, "tap", text=stored)
    tabs(HOME, "tap", text=f"{held}Boris takes\n")
    texts = {game["text"] for game in listed(tabs, HOME_AGAIN)}
    assert texts == {stored, f"{held}Boris takes\n"}


def test_a_position_played_out_is_not_scored(tabs):
    position = "Start: position\nHand Anna: Ad\nHand Boris: 7h 7s\nAnna leads Ad\nBoris takes\n"
    tabs(HOME, "begin", text=HEADING + position)
    assert result("about", text=HEADING + position)["state"] == "fool"
    assert scored(tabs, HOME) == [0, 0]
