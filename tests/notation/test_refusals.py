"""A refusal names the true cause, and its help does not change what was meant."""

import pytest

import notation
import replayer
from tests.support import one

TAGS = "Game: podkidnoy\nPlayers: Аня, Боря\nTrump: 9♦\n"
LISTED = "“Discard: A♠ K♠”", "«Отбой: Тп Кп»"
WHOLE = "“the nine of spades”", "«девятка пик»"
COUNTED = "does not say what is counted", "не сказано, что сосчитано"
TRUMP = "“Trump: ♠”", "«Козырь: пики»"
EPAULETTES = "“Fool: Boris with epaulettes”", "«Дурак: Боря с погонами»"
GAME = "“Game: perevodnoy”", "«Игра: переводной»"


@pytest.mark.parametrize(
    ("text", "severity", "says"),
    [
        ("Начало: позиция\nОтбой: 32", "warning", LISTED),
        ("Начало: позиция\nОтбой: все пики", "warning", LISTED),
        ("Start: position\nDiscard: 12", "warning", LISTED),
        ("7♠/8♠\nDiscard: many", "error", ("above the moves", "выше ходов")),
        ("У Ани козыри: туз и король", "error", ("“two trumps”", "«два козыря»")),
        ("Аня has sevens: 7♠ 7♥ 7♣", "error", ("“three sevens”", "«три семёрки»")),
        ("У Ани козырь: туз и король", "error", ("not those that were", "не те карты")),
        ("У Ани пара, семёрка пик и семёрка червей", "error", COUNTED),
        ("Аня has a pair, the seven of spades and the seven of hearts", "error", COUNTED),
        ("Аня ходит семёркой, пики. Боря берёт", "error", WHOLE),
        ("Аня leads a pair of sevens (spades and hearts)", "error", WHOLE),
        ("Аня leads spades", "error", ("“two spades”", "«две пики»")),
        ("Аня ходит 7п\nКозырь пики", "error", TRUMP),
        ("Аня leads 7♠\nTrump spades", "error", TRUMP),
        ("...\nДурак: ничья с погонами", "error", EPAULETTES),
        ("...\nFool: none with epaulettes", "error", EPAULETTES),
        ("...\nДурак: с погонами", "error", EPAULETTES),
        ("...\nДурак: Боря, погоны", "error", EPAULETTES),
        ("Правила: с погонами", "error", EPAULETTES),
        ("Rules: epaulets", "error", EPAULETTES),
        ("...\nДурак: Боря\nПогоны: да", "error", EPAULETTES),
        ("Погоны: Боря", "notice", EPAULETTES),
        ("Epaulettes: yes", "notice", EPAULETTES),
        ("Epaulettes: 6♠ 6♥", "warning", EPAULETTES),
        ("Правила: переводной дурак", "error", GAME),
        ("Rules: no-ties, perevodnoy", "error", GAME),
    ],
)
def test_the_cause_and_the_cure(text, severity, says):
    (found,) = one(TAGS + text).diagnostics
    assert found.severity == severity
    for lang, words in zip(("en", "ru"), says, strict=True):
        assert words in f"{found.message(lang)} {found.help(lang)}"


def test_the_weather_is_no_epaulette():
    assert not one(TAGS + "Погода: дождь").diagnostics


@pytest.mark.parametrize(
    ("claim", "says"),
    [("У Ани была 7п", "у Ани нет 7♠: "), ("У Ани туз пик. У Ани нет пик", "у Ани есть Т♠")],
)
def test_a_false_claim_in_plain_russian(claim, says):
    (found,) = replayer.check(one(f"{TAGS}Аня ходит 7п. Боря бьёт 8п. Бито. {claim}")).diagnostics
    assert found.message("ru").startswith(says)


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize(("lang", "written"), [("en", "Аня done"), ("ru", "бито")])
def test_a_player_who_says_done(lang, written, words):
    record = one(TAGS + "Аня ходит 7п\nБоря бьёт 8п\nАня: бито (Аня подкидывает 8т)\nБоря ходит 6ч")
    text = notation.write(record, lang, words=words)
    assert written in text
    assert (one(text), one(text).diagnostics) == (record, [])
