"""Single ways of telling a move or a heading, and what a draft promises of any text."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import notation
import replayer
from notation import RecordError
from replayer.drafts.drafter import Drafter
from replayer.drafts.prose import looks_told
from tests.drafts.scoring import STORIES, plays
from tests.support import one, onlookers, played

EN = "Game: {}\nPlayers: Anna, Boris, Vera\nTrump: ♦\n"
RU = "Игра: {}\nИгроки: Анна, Борис, Вера\nКозырь: ♦\n"
BOUT = "Anna led the seven of spades, well, and Boris beat it with the ten of spades."
WITH_NINA = "Podkidnoy with Nina, trumps hearts. I led the 6 of spades, Nina beat it with the 9."
LOG = """Game #4411 podkidnoy, trump: 6H
Players: wolf, kate99, idle
12:00:01 wolf attack 7S
12:00:04 kate99 defend 9S
12:00:06 idle attack 9D
12:00:09 kate99 take
12:00:30 kate99 surrendered"""


def drafted(story, game="podkidnoy"):
    tags = (EN if story.isascii() else RU).format(game)
    return one(replayer.draft(tags + "* * *\n" + story).text)


def codes(record):
    return ", ".join(move.code for move in record.moves)


@pytest.mark.parametrize(
    ("story", "moves"),
    [
        ("Anna tried the 7 of clubs, Boris kinged it.", "leads 7c, beats 7c/Kc"),
        ("Anna led the 7 of clubs and Boris ruffed it with the six.", "leads 7c, beats 7c/6d"),
        ("Boris put the king on Anna's seven of clubs.", "leads 7c, beats 7c/Kc"),
        ("Anna's seven of clubs fell to Boris's king.", "leads 7c, beats 7c/Kc"),
        ("Anna led both black nines. Boris scooped.", "leads 9s 9c, takes"),
        ("Anna led a seven, Boris beat it with a king.", "leads 7*, beats 7*/K*"),
        ("Anna led 7c. Boris could have used the ace, but took.", "leads 7c, takes"),
        ("Anna led 7c. Boris could've done the club with his king but took.", "leads 7c, takes"),
        ("Анна с семёрочки крестей, Борис вальтом.", "leads 7c, beats 7c/Jc"),
        ("Борис дамой закрыл Анину семёрку треф.", "leads 7c, beats 7c/Qc"),
        ("Анна с 7 пик. У Бориса был туз пик, но он побил восьмёркой.", "leads 7s, beats 7s/8s"),
        ("Трефовым валетом Борис отбил Анину семёрку треф.", "leads 7c, beats 7c/Jc"),
        (
            "Анна с 7 пик, Борис тузом. Боялся, что Вера подкинет туза треф.",
            "leads 7s, beats 7s/As",
        ),
        ("Анна с 7 пик. Борис не стал бить тузом и взял.", "leads 7s, takes"),
        (
            "анна две шестёрки пики черви борис червовую тузом пиковую козырной девяткой",
            "leads 6s 6h, beats 6h/Ah, beats 6s/9d",
        ),
        (
            "Анна с 7 пик, Борис тузом. Анна вытянула короля червей.",
            "leads 7s, beats 7s/As, draws Kh",
        ),
    ],
)
def test_a_way_of_telling(story, moves):
    assert codes(drafted(story)) == moves


@pytest.mark.parametrize(
    "story",
    [
        "Anna led the 6 of clubs. Boris beat it with the eight of clubs, no sorry, the nine.",
        "Anna led the 6 of clubs. Boris beat it with the nine of hearts. I mean clubs.",
        "Anna led the 6 of clubs, Boris beat it with the 8 of clubs, sorry, not the 8, the 9.",
        "Anna led the 6 of clubs, Boris beat it with the 8 of clubs.\n*9 of clubs",
        "анна ходит шесть треф борис бьёт восемь треф ой нет девять треф",
        "Анна пошла с шестёрки треф. Борис побил дамой треф, нет, вру, побил девяткой треф.",
    ],
)
def test_a_card_that_is_withdrawn_is_not_played(story):
    assert codes(drafted(story)) == "leads 6c, beats 6c/9c"


@pytest.mark.parametrize(
    ("ending", "last", "fool", "epaulettes"),
    [
        ("Fool: Boris\n{}", "gap", "Boris", 0),
        ("{} I forget the rest, but Vera was the fool, with epaulettes.", "gap", "Vera", 2),
        ("{} Boris surrendered.", "resigns", "Boris", 0),
        ("{} Vera would have been left the fool.", "beats 7s/10s", None, 0),
        ("{} Дальше не помню, короче Борис остался дураком.", "gap", "Борис", 0),
        ("{} Анна осталась в дураках с погонами.", "gap", "Анна", 2),
        ("{} In the end Vera lost to Boris.", "gap", "Vera", 0),
        ("{} In the end Anna made Boris the fool.", "gap", "Boris", 0),
        ("{} Boris led the 8 of clubs, which lost to Vera's nine.", "beats 8c/9c", None, 0),
        ("Last time Anna made Boris the fool. {}", "beats 7s/10s", None, 0),
        ("Last week Anna lost to Boris. {} This time Anna made Vera the fool.", "gap", "Vera", 0),
        ("{} Boris led the 8 of clubs, which lost to Vera, who had the 9.", "beats 8c/9c", None, 0),
        ("{} В итоге Борис оставил Веру в дураках.", "gap", "Вера", 0),
        ("{} Обыграл Борис опять Веру.", "gap", "Вера", 0),
        ("{} Анну Борис обыграл.", "gap", "Анна", 0),
        ("{} Вера осталась дурой.", "gap", "Вера", 0),
        ("{} Борис пошёл с восьмёрки червей, Вера взяла и сдалась.", "resigns", "Вера", 0),
        ("{} Борис пошёл с восьмёрки червей, Вера сдалась и взяла.", "takes", None, 0),
    ],
)
def test_a_result_is_kept_with_the_moves(ending, last, fool, epaulettes):
    tags, bout = (EN, BOUT) if ending.isascii() else (RU, "Анна с 7 пик, Борис шлёп десяткой.")
    record = one(replayer.draft(tags.format("podkidnoy") + ending.format(bout)).text)
    assert codes(record).startswith("leads 7s, beats 7s/10s") and replayer.check(record).valid
    assert (record.moves[-1].code, record.fool, record.epaulettes) == (last, fool, epaulettes)


@pytest.mark.parametrize(
    ("ending", "fools"), [("In the end I won.", ("Nina",)), ("It ended in a draw.", ())]
)
def test_a_win_or_a_tie_in_a_game_of_two(ending, fools):
    record = one(replayer.draft(f"{WITH_NINA} {ending}").text)
    assert (record.fools, record.tie) == (fools, not fools)


def test_a_bout_that_is_left_out_is_supplied_and_doubted():
    draft = replayer.draft(WITH_NINA + " Then I led the jack of clubs, Nina beat it with the ace.")
    record = one(draft.text)
    assert codes(record) == "leads 6s, beats 6s/9s, leads *, beats */*, leads Jc, beats Jc/Ac"
    assert (set(record.players), record.moves[0].player) == ({"Nina", "Me"}, "Me")
    assert "leave out a bout" in draft.doubts[0].message()


def test_a_late_correction_is_doubted():
    story = " Nina led the 7 of clubs, I took. Sorry, her first cover was the ten, I think."
    assert "earlier move" in replayer.draft(WITH_NINA + story).doubts[0].message()


@pytest.mark.parametrize(
    ("story", "players"),
    [
        (
            "Играли с мамой и папой в подкидного, козыри вини. Мама под папу с двух семёрок, "
            "червовой и бубновой. Папа одну покрыл девяткой червей, вторую козырной шестёркой. "
            "Я ему девятку крестей, он и загрёб. Я под маму с вальта бубей, она дамой.",
            {"Мама", "Папа", "я"},
        ),
        (
            "играли в простого дурака я и серёга козырь крести я пошёл с семёрки червей он побил "
            "девяткой червей потом он пошёл с восьмёрки бубей я взял",
            {"я", "Серёга"},
        ),
        (
            "Simple durak, hearts trumps. Strauß led the 6 of clubs, Rene\u0301e took it.",
            {"Strauß", "Renée"},
        ),
    ],
)
def test_players_who_are_hard_to_find(story, players):
    assert set(one(replayer.draft(story).text).players) == players


@pytest.mark.parametrize(
    "story",
    [
        EN.format("podkidnoy") + "Anna draws sixes. Boris beats them with sevens.",
        "Simple durak, hearts trumps. " + BOUT.replace("Anna", "A" + "n" * 300),
        EN.format("simple") + BOUT + "." * 90_000,
    ],
    ids=["drawn and played", "long name", "stops"],
)
def test_an_odd_story_gets_a_clear_answer(story):
    assert_a_clear_answer(story)


@pytest.mark.parametrize("ending", ["Кончилось ничьей.", "Кончилось всё вничью."])
def test_a_tie_is_kept(ending):
    assert drafted(f"Анна с 7 пик, Борис шлёп десяткой. {ending}").tie


@pytest.mark.parametrize(
    ("ending", "fool"),
    [
        ("Мы с Ирой выиграли.", "Саша"),
        ("Саша с Колей проиграли.", "Саша"),
        ("Мы выиграли у Саши с Колей.", None),
        ("Саша отбился, и мы проиграли.", None),
    ],
)
def test_the_result_of_a_side_is_kept_if_it_names_the_side(ending, fool):
    story = "Пара на пару в подкидного, по кругу: я, Саша, Ира, Коля. Козыри крести. "
    story += f"Я хожу с шестёрки червей. Саша кроет десяткой. {ending}"
    assert one(replayer.draft(story).text).fool == fool


@pytest.mark.parametrize(
    ("opening", "players"),
    [
        ("Throw-in durak: Anna, Boris and Vera, diamonds were trumps.", "Anna Boris Vera"),
        ("Diamonds were trumps in our podkidnoy. The players: Anna, Boris, me.", "Anna Boris Me"),
        ("Играли в подкидного: Анна, Борис, Вера и Глеб, козыри буби.", "Анна Борис Вера Глеб"),
        ("Играли в подкидного: Анна, Борис и я, козыри буби.", "Анна Борис я"),
    ],
)
def test_a_listed_player_plays_though_the_story_stops_before_his_turn(opening, players):
    bout = BOUT if opening.isascii() else "Анна зашла с семёрки пик, Борис побил десяткой."
    draft = replayer.draft(f"{opening} {bout}")
    assert (one(draft.text).players, draft.doubts) == (tuple(players.split()), ())


@pytest.mark.parametrize(
    "opening",
    [
        "Anna played throw-in durak with Boris while Vera and Gleb watched.",
        "Throw-in durak, Anna vs Boris (spectators: Vera, Gleb and Dima).",
        "Olga, Gleb, Dima, Egor, Fedor, Anna and Boris came over for throw-in durak.",
    ],
)
def test_a_list_of_onlookers_gets_no_seats(opening):
    story = f"{opening} Hearts were trumps. {BOUT} Boris led the six of clubs and Anna took it."
    assert set(one(replayer.draft(story).text).players) == {"Anna", "Boris"}


@pytest.mark.parametrize("ending", ["Борис оставлен в дураках.", "Борис оставался в дураках."])
def test_a_loser_is_not_taken_for_the_winner(ending):
    story = "Подкидной, Анна и Борис, козыри черви. Анна с 7 пик, Борис шлёп десяткой. "
    assert one(replayer.draft(story + ending).text).fool != "Анна"


def test_a_game_that_is_not_the_one_named_is_doubted():
    draft = replayer.draft(
        "Играли в подкидного: Анна, Борис и я, козыри буби. "
        "Анна зашла с семёрки пик, Борис перевёл семёркой червей, я взял."
    )
    (doubt,) = draft.doubts
    assert one(draft.text).game == "perevodnoy"
    assert "Подкидной" in doubt.message("ru")


def test_a_result_that_cannot_be_written_is_doubted():
    (doubt,) = replayer.draft(EN.format("simple") + BOUT + " In the end she lost.").doubts
    assert "of whom it says “lost”" in doubt.message()


@pytest.mark.parametrize("tag", ["Rules: teams", "Rules: show-trump", "Hand Anna: 6♠ 6♠"])
def test_a_wrong_tag_is_named(tag):
    with pytest.raises(RecordError) as raised:
        replayer.draft(f"{EN.format('podkidnoy')}\n{tag}\n{BOUT}")
    assert [fault.line for fault in raised.value.diagnostics] == [5]


@pytest.mark.parametrize("tag", ["Rules: no limts", "Deck: 37", "Hand Anna: rubbish", "Talon: Z♠"])
def test_a_tag_that_cannot_be_read_is_doubted(tag):
    story = f"{EN.format('podkidnoy')}{tag}\n{BOUT}"
    draft = replayer.draft(story)
    (doubt,) = draft.doubts
    assert story[doubt.start : doubt.end] == tag
    assert "could not be read as a tag" in draft.text.splitlines()[doubt.line - 1]
    assert codes(one(draft.text)) == "leads 7s, beats 7s/10s"


@pytest.mark.parametrize("line", ["\x1b[2m{}\x1b[0m", "    {}", "\t{}"])
def test_a_log_is_read_alike_in_colour_or_indented(line):
    copied = "\n".join(map(line.format, LOG.splitlines())).replace("9D", "\x1b[31m9D")
    assert replayer.draft(copied).text == replayer.draft(LOG).text


def test_the_deck_is_taken_from_the_prose_under_a_rules_tag():
    story = "Rules: no-limit\nWe played with 52 cards. Anna led the two of spades and Boris took."
    assert codes(one(replayer.draft(EN.format("podkidnoy") + story).text)) == "leads 2s, takes"


def test_a_transfer_by_showing_a_trump():
    story = "Rules: show-trump\nAnna led the seven of spades, well, and Boris showed the seven of "
    story += "diamonds and transferred. Vera took."
    record = one(replayer.draft(EN.format("perevodnoy") + story).text)
    assert codes(record) == "leads 7s, shows 7d, takes"


def test_numbers_and_ladies_are_no_game():
    story = "Анна взяла семь яблок и десятку яиц. Дама на кассе была как туз. Борис взял такси."
    assert drafted(story).moves == []


def test_a_doubt_quotes_a_move_as_the_record_has_it():
    story = "Anna led the 6 of clubs, Boris beat it with the 8. Boris had a seven. Vera beat it "
    draft = replayer.draft(EN.format("simple") + story + "with a nine. Vera led the ace of hearts.")
    assert "Boris leads 7*" in draft.doubts[0].message()


def test_a_log_may_list_its_players_below_a_line_of_its_own():
    record = one(replayer.draft(LOG).text)
    assert (record.players, record.fool) == (("wolf", "kate99", "idle"), "kate99")


@pytest.mark.parametrize(
    "story", [LOG, f"We played last night. {BOUT} Boris led the ace of clubs."]
)
def test_a_short_story_is_told_from_a_record(story):
    assert looks_told(story)


def test_a_chapter_keeps_its_examples_and_its_weighed_moves_as_commentary():
    chapter = (
        "Карты идут по старшинству: туз, король, дама, валет, 10, 9, 8, 7, 6. Скажем, на восьмёрку "
        "пик кладут девятку пик, а можно и зайти двумя дамами. Кто не отбился, тот берёт.\n"
        "Анна открывает партию шестёркой треф. Будь у Бориса выбор, он мог бы побить королём треф, "
        "но кроет семёркой. Анна берёт из колоды даму червей, а Борис — туза пик."
    )
    assert codes(drafted(chapter, "simple")) == "leads 6c, beats 6c/7c, draws Qh, draws As"


def test_a_take_that_nobody_told_is_supplied_and_doubted():
    story = "Anna led the 7 of clubs, and Boris sighed. Vera led the 9 of spades, Anna covered"
    draft = replayer.draft(EN.format("simple") + story + " with the 10. Anna led the 6 of hearts.")
    assert codes(one(draft.text)) == "leads 7c, takes, leads 9s, beats 9s/10s, leads 6h"
    assert any("does not say that Boris takes" in doubt.message() for doubt in draft.doubts)


def test_a_result_that_is_told_after_the_moves_break_off():
    record = drafted("Анна зашла с семёрки пик, Борис тузом. В дураках осталась Вера.")
    assert (codes(record), record.fool) == ("leads 7s, beats 7s/As, gap", "Вера")


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("01-ru", ("podkidnoy", ("я", "Петя", "Саша"), "*d")),
        ("02-ru", ("perevodnoy", ("Дима", "Миша", "Серёга"), "*s")),
        ("03-en", ("podkidnoy", ("Tom", "Elena", "Nora"), "Ah")),
        ("06-en", ("podkidnoy", ("Nora", "Me", "Lucy", "Elena"), "*d")),
        ("16-ru", ("road", ("Настя", "Рита", "Серёга"), "8s")),
    ],
)
def test_the_heading_is_taken_from_the_prose(name, heading):
    record = one(replayer.draft((STORIES / f"{name}.txt").read_bytes()).text)
    assert (record.game, record.players, record.trump.code) == heading


def test_players_with_nicknames_in_a_log():
    log = "режим: переводной, козырь бубны\nместа: Old_Fox, Lena, Tank7\n"
    log += "Old_Fox ход 8♠\nLena перевод 8♥\nTank7 отбой 8♥<9♥ 8♠<9♠\nTank7 ход 6♣\nOld_Fox взял"
    record = one(replayer.draft(log).text)
    assert [move.player.lower() for move in record.moves[:3]] == ["old_fox", "lena", "tank7"]
    assert codes(record) == "leads 8s, transfers 8h, beats 8h/9h, beats 8s/9s, leads 6c, takes"


def test_a_name_that_is_an_adjective_is_known_in_its_other_cases():
    story = "Простой дурак, козыри буби. Первым Рыжий пошёл с 6 пик, а Петя взял. "
    story += "Потом Рыжий пошёл с 7 пик, а Петя побил тузом. Рыжему пришлось взять восьмёрку треф."
    assert one(replayer.draft(story).text).players == ("Рыжий", "Петя")
    assert [term.who for term in Drafter(story).heading.terms if term.text == "рыжему"] == ["Рыжий"]


@pytest.mark.parametrize(
    ("opening", "players"),
    [
        ("Masha and I played throw-in, hearts trumps.", ("Masha", "Me")),
        ("I played throw-in with Masha, hearts trumps.", ("Me", "Masha")),
        ("We played throw-in, hearts trumps, just the two of us.", ("Me", "Opponent")),
    ],
)
def test_an_opponent_who_is_only_she_in_the_play(opening, players):
    story = " She led the six of spades and I beat it with the ten. I led the 7 of clubs, she took."
    record = one(replayer.draft(opening + story).text)
    assert (record.players, record.moves[0].player) == (players, max(set(players) - {"Me"}))


def test_a_nickname_means_the_player_who_is_listed():
    story = "Простой дурак, козыри буби. По часовой: Лёша, Оля, Маша. Алексей пошёл с 6 пик, Ольга "
    story += "побила девяткой и пошла с 7 треф, Мария взяла. Алексей пошёл с 8 червей, Ольга взяла."
    assert one(replayer.draft(story).text).players == ("Лёша", "Оля", "Маша")


def test_he_is_not_a_woman():
    record = drafted(
        "Анна с 7 пик, Борис тузом. Борис с 8 пик, Вера дамой. Она в слёзы: он даму треф."
    )
    assert (record.moves[-1].player, record.moves[-1].code) == ("Борис", "adds Qc")


def test_tags_above_the_story_win():
    story = "Trump: clubs\nSimple durak, hearts trumps. Tom led the 6 of spades and Ann took it."
    assert one(replayer.draft(story).text).trump.code == "*c"


@pytest.mark.parametrize(
    ("story", "missing"),
    [
        ("", ("Game", "Players", "Trump")),
        ("Купить хлеба, молока и два лимона.", ("Game", "Players", "Trump")),
        ("Simple durak. Tom led the 6 of spades and Ann beat it with the 8.", ("Trump",)),
        ("Козыри черви. Петя пошёл с шестёрки пик, а Маша побила дамой.", ("Game",)),
    ],
)
def test_what_is_missing_is_named(story, missing):
    draft = replayer.draft(story)
    assert (draft.text, draft.missing) == (None, missing)


def test_a_valid_record_comes_back_as_it_is():
    text = replayer.games()["simple"].read_text("utf-8")
    assert replayer.draft(text) == replayer.Draft(text)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", ["simple", "road", "podkidnoy", "perevodnoy"])
def test_a_whole_game_in_the_notations_own_sentences(game, lang):
    true = onlookers(played(1, game, seats=3, deck=36, rules=()))
    tags, _, moves = notation.write(true, lang, words=True).partition("\n\n")
    record = one(replayer.draft(f"{tags}\n* * *\n{moves}").text)
    assert plays(record) == plays(true)
    assert record.fool == true.fool


def test_progress_is_told():
    shares = []
    replayer.draft((STORIES / "03-en.txt").read_bytes(), progress=shares.append)
    assert len(shares) > 10
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] <= 1


def assert_a_clear_answer(story):
    with suppress(RecordError):
        draft = replayer.draft(story)
        assert (draft.text is None) == bool(draft.missing)
        for record in notation.read(draft.text) if draft.text else ():
            assert replayer.check(record).valid, draft.text
        for doubt in draft.doubts:
            assert draft.text.split("\n")[doubt.line - 1].lstrip().startswith("//")
            assert doubt.message("en") != doubt.message("ru")


@settings(max_examples=60)
@given(st.sampled_from(["", EN.format("road"), RU.format("simple")]), st.binary() | st.text())
def test_any_bytes_get_a_clear_answer(tags, rest):
    assert_a_clear_answer(tags + rest if isinstance(rest, str) else tags.encode() + rest)


@settings(max_examples=20)
@given(st.sampled_from(sorted(STORIES.glob("*.txt"))), st.randoms(use_true_random=False))
def test_every_draft_of_a_garbled_story_is_valid(path, rng):
    words = path.read_text("utf-8").split(" ")[:150]
    for _ in range(rng.randint(1, 15)):
        words[rng.randrange(len(words))] = rng.choice(words)
    assert_a_clear_answer(" ".join(words))
