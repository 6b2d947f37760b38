"""Words that could be misread: they get their natural meaning, or else a warning."""

import pytest

import notation
import replayer
from replayer.results.score import Score
from tests.support import one

TAGS = "Game: podkidnoy\nPlayers: Аня, Боря, Вера\nTrump: 9♦\n"
POSITION = TAGS + "Start: position\nHand Аня: 6♠ 7♠\nHand Боря: 2\nHand Вера: 0\n"
NATURAL = """
Аня has the ace of spades, and Боря the king of hearts | Аня has A♠; Боря has K♥
Аня has an ace, Боря a king and Вера two trumps | Аня has A*; Боря has K*; Вера has *♦ *♦
Аня lacks spades, Боря hearts                     | Аня lacks *♠; Боря lacks *♥
Аня держит туза пик, а Боря короля червей         | Аня has A♠; Боря has K♥
У Ани нет пик, а у Бори червей                    | Аня lacks *♠; Боря lacks *♥
У Ани нет пик, а у Бори два козыря                | Аня lacks *♠; Боря has *♦ *♦
У Веры туз пик, подкидывает 8т                    | Вера has A♠; Вера adds 8♣
Вера adds 8♣, adds 7♣                             | Вера adds 8♣; Вера adds 7♣
Аня ходит 7ч, бьёт 8ч                             | Аня leads 7♥; beats 8♥
Вера has no queen or king of spades               | Вера lacks Q♠ K♠
Вера has the jack, queen and king of spades       | Вера has J♠ Q♠ K♠
Вера has the 9 and 10 of spades                   | Вера has 9♠ 10♠
Вера has no trump ace or king                     | Вера lacks A♦ K♦
Вера has a queen and the king of spades           | Вера has Q* K♠
Вера has no queens or king of spades              | Вера lacks Q* K♠
Боря бьёт козырными шестёркой и семёркой          | Боря beats 6♦ 7♦
У Веры пиковые туз, король и дама                 | Вера has A♠ K♠ Q♠
У Веры дама и король пиковые                      | Вера has Q♠ K♠
Боря beats 7♥ with the jack and the seven of clubs with a trump | Боря beats 7♥/J* 7♣/*♦
Боря has one trump, the ace                       | Боря has A♦
Боря has a trump, an ace and a king               | Боря has *♦ A* K*
Боря beats with a trump, the six                  | Боря beats 6♦
У Бори один козырь, туз; у Веры козырь — дама     | Боря has A♦; Вера has Q♦
Аня подкидывает козырь 8б                         | Аня adds 8♦
Аня ходит с семерки, 7п                           | Аня leads 7♠
Аня ходит семёркой 7п и семёркой 7т               | Аня leads 7♠ 7♣
Боря побил карту 7♠ картой В♠                     | Боря beats 7♠/J♠
Боря бьёт шестёрку 6п восьмёркой 8п               | Боря beats 6♠/8♠
Боря бьёт черву 8ч                                | Боря beats *♥/8♥
Боря beats 6♦ (trump)                             | Боря beats 6♦
Боря бьёт 7п/6б. (Козырем.)                       | Боря beats 7♠/6♦
Аня leads two sevens (7♠ 7♣)                      | Аня leads 7♠ 7♣
Аня leads 7♠ (the eight of spades)                | Аня leads 7♠ (8♠)
Боря взял без козырей                             | Боря takes; Боря lacks *♦
Боря beats it with the 9. Аня adds a 9.           | Боря beats 9*; Аня adds 9*
Аня подкидывает вдогонку десятку треф             | Аня adds 10♣
Аня вдогонку кидает 10т; Вера подкинула 10ч вдогонку | Аня plays 10♣; Вера adds 10♥
"""
DOUBTFUL = """
Аня has A♠, Боря K♥                        | Аня has A♠; Боря K♥
Аня has an ace; Боря the king of hearts    | Аня has A*; Боря K♥
Аня has no spades, and Боря the ace        | Аня lacks *♠; Боря A*
У Ани нет Тп, а у Бори Кч                  | Аня lacks A♠; Боря has K♥
Вера has the queen and the king of spades  | Вера has Q* K♠
У Веры нет дамы и короля пик               | Вера lacks Q* K♠
У Веры пиковая дама и король               | Вера has Q♠ K*
Вера has no ace of spades or hearts        | Вера lacks A♠ *♥
Вера has no spade or heart queen           | Вера lacks *♠ Q♥
У Бори козырь, туз                         | Боря has *♦ A*
Аня leads 7♥, a seven                      | Аня leads 7♥ 7*
Боря has three trumps, the ace and the king | Боря has *♦ *♦ *♦ A* K*
Боря has A and K♠                          | Боря has K♠
Аня ходит в пику                           | Аня leads J♠
Боря отбился без козырей                   | Боря defends // без козырей
Боря без козырей отбился                   | Боря lacks *♦; defends
Боря takes (two cards)                     | Боря takes (* *)
"""
REFUSALS = """
Боря бьёт червонцем        | is not a card that the notation knows | leave it out
Аня leads 7♠, slaps 8♠     | if that is a card, a move or a player | leave it out
Аня 8т подкидывает         | stand before their verb               | needs cards
8т подкидывает Аня         | the name stands after the verb        | needs cards
Аня ходит без козырей      | stands between                        | needs cards
Боря в дураках             | the result is a tag                   | rank
Боря покрывает 8п          | is not a word of the notation         | показывает
Боря подкидвает 8п         | did you mean “подкидывает”            | rank
Аня ходит 7п, Гена 8п      | nobody called “Гена”                  | has no
Аня leads 7♥, Fool: Боря   | must start a line of its own          | nobody called
Аня leads ♦A               | did you mean “A♦”                     | has no
Аня ходит п7               | did you mean “7п”                     | has no
Hand Аня: 7♠ ♦10           | did you mean “10♦”                    | has no
Rules: neighbur            | did you mean “neighbours”             | may-take
Rules: jokers              | first-five, no-limit                  | show-trump
Rules: подкидывают все     | first-five, no-limit                  | did you mean
Rules: may take            | may be played with first-five         | show-trump
Start: position            | if Аня is already out                 | did you mean
"""


def table(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.strip().split("\n")]


def warnings(text):
    return [(found.code, found.severity) for found in replayer.check(one(text)).diagnostics]


@pytest.mark.parametrize(("words", "signs"), table(NATURAL))
def test_the_natural_meaning_is_read(words, signs):
    record = one(TAGS + words)
    assert (record.moves, record.diagnostics) == (one(TAGS + signs).moves, [])


@pytest.mark.parametrize(("words", "signs"), table(DOUBTFUL))
def test_two_meanings_earn_a_warning(words, signs):
    record = one(TAGS + words)
    assert record.moves == one(TAGS + signs).moves
    assert [(d.code, d.severity) for d in record.diagnostics] == [("two-meanings", "warning")]
    assert all(record.diagnostics[0].help(lang) for lang in ("en", "ru"))


@pytest.mark.parametrize(("text", "says", "not_says"), table(REFUSALS))
def test_a_refusal_does_not_mislead(text, says, not_says):
    shown = "".join(found.show("file") for found in replayer.check(one(TAGS + text)).diagnostics)
    assert says in shown
    assert not_says not in shown


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    "signs", ["Вера has Q* K♠", "Вера has Q♦ K*", "Вера lacks A♠ *♥ K*", "7♥; Вера has A♠\ntakes"]
)
def test_what_is_written_in_words_has_one_meaning(signs, lang):
    record = one(TAGS + signs)
    again = one(notation.write(record, lang, words=True))
    assert (again, replayer.check(again).diagnostics) == (record, ())


def test_a_move_with_no_name_is_doubted_if_another_player_was_spoken_of():
    bout = TAGS + "Аня ходит 7ч. Боря бьёт 8ч. "
    assert warnings(bout + "У Веры туз пик. Подкидывает 8т") == [("two-meanings", "warning")]
    assert warnings(bout + "У Ани туз пик. Подкидывает 8т") == []


@pytest.mark.parametrize("game", ["simple", "podkidnoy"])
def test_a_defence_may_be_summed_up(game):
    bout = TAGS.replace("podkidnoy", game) + "Аня ходит 7п. Боря бьёт 10п. "
    assert replayer.CheckedGame.of(one(bout + "Боря отбился. Бито")).record == one(bout + "Бито")
    assert not replayer.check(one(bout + "Вера отбилась")).valid


@pytest.mark.parametrize(
    ("line", "doubted"),
    [
        ("У Александра нет пик", True),
        ("Карты Александра: 7ч", True),
        ('У "Александра" нет пик', False),
        ("У Александры нет пик", False),
        ("Рука Александра: 7ч\nРука Александр: 8ч", False),
    ],
)
def test_a_name_that_is_also_another_declined(line, doubted):
    text = "Игра: простой\nИгроки: Александр, Александра\nКозырь: 9б\n" + line
    assert warnings(text) == [("two-meanings", "warning")] * doubted
    assert warnings(notation.write(one(text))) == []


@pytest.mark.parametrize(
    "players", ["Саша и Оля против Миши и Димы", "Ann, Bo vs Cy, Di", "Ann & Bo, Cy", "Ann/Bo, Cy"]
)
def test_sides_in_the_list_of_players(players):
    record = one(f"Game: podkidnoy\nPlayers: {players}\nTrump: ♦")
    assert ["Rules: teams" in found.help() for found in record.diagnostics] == [True]
    assert not one(notation.write(record)).diagnostics


@pytest.mark.parametrize(
    "prefix",
    ["04/03/2026, 21:00 - Аня:", "[21:00] Аня:", "Mar 4, 9:00 PM - Аня:", "21:00 Аня", ">"],
)
def test_a_tag_behind_a_chat_prefix(prefix):
    (found,) = one(f"{prefix} Rules: no-ties\n{TAGS}").diagnostics
    assert (found.severity, "“Rules” is not at the start" in found.message()) == ("warning", True)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            "Правила: первый отбой 5 карт, подкидывают только соседи",
            "Rules: first-five, neighbours",
        ),
        ("Правила: 2х2 и без ничьей", "Rules: teams, no-ties"),
        ("Rules: 2 vs 2, neighbors only", "Rules: teams, neighbours"),
        ("Hand Боря: 3 // few\nTalon: 2.", "Hand Боря: * * * // few\nTalon: * *"),
        ("Начало: позиция\nВ отбое: туз пик, Кп", "Start: position\nDiscard: A♠ K♠"),
        ("7п/8п\nОтбой: Боря ходит 9п", "7♠/8♠; done; Боря leads 9♠"),
        ("...\nДурак: Боря (с погонами)", "...\nFool: Боря with epaulettes"),
    ],
)
def test_tags_as_people_write_them(typed, clean):
    record = one(TAGS + typed)
    assert (record, record.diagnostics) == (one(TAGS + clean), [])
    assert all(one(notation.write(record, lang)) == record for lang in ("en", "ru"))


@pytest.mark.parametrize("trump", ["♦ бубны", "diamonds (♦)"])
def test_a_suit_said_twice(trump):
    assert one(TAGS.replace("9♦", trump)) == one(TAGS.replace("9♦", "♦"))


@pytest.mark.parametrize("start", [POSITION, POSITION.replace("Start: position", "...")])
def test_a_discarded_card_is_gone(start):
    text = start + "Discard: A♠ K♠\nАня leads 6♠\nБоря beats "
    (found,) = replayer.check(one(text + "A♠")).diagnostics
    assert (found.code, found.earlier[0].source) == ("not-in-hand", "Discard: A♠ K♠")
    assert replayer.check(one(text + "Q♠")).valid


def test_a_discard_narrows_the_deals():
    deals = [replayer.deal(one(POSITION + tag)).deals for tag in ("", "Discard: A♠ K♠")]
    assert deals == [34 * 33 // 2, 32 * 31 // 2]


@pytest.mark.parametrize("tag", ["Discard: A♠", "Talon: 10"])
def test_the_tags_of_a_position_are_doubted_at_a_deal(tag):
    assert warnings(TAGS + tag) == [("bad-tag", "warning")]
    assert one(notation.write(one(TAGS + tag), "ru")) == one(TAGS + tag)


def test_epaulettes_are_counted():
    score = Score()
    for fool in ("Боря с погонами", "Боря", "Аня with an epaulette"):
        score.add(replayer.check(one(f"{TAGS}...\nFool: {fool}")))
    counted = {name: tally.epaulettes for name, tally in score.players.items()}
    assert counted == {"Аня": 1, "Боря": 1, "Вера": 0}


@pytest.mark.parametrize(
    ("tag", "lang"),
    [
        ("Game: simple", "en"),
        ("Игра: simple", "ru"),
        ("Game: простой", "ru"),
        ("Game: проста", "en"),
    ],
)
def test_the_words_of_the_game_tag_choose_the_language(tag, lang):
    assert one(TAGS.replace("Game: podkidnoy", tag)).lang == lang
