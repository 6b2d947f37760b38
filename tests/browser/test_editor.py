from base64 import b64encode

import pytest

import notation
import replayer
from replayer.browser.wording import words
from tests.browser.calling import complaint, result
from tests.support import bundled, one

SOUND = "Game: simple\nPlayers: Anna, Boris\nTrump: d\nAnna leads 7h\n"
FAULTY = SOUND + "Boris beats 6h\n"
RUSSIAN = "Игра: простой\nИгроки: Анна, Борис\nКозырь: б\nАнна ходит 7ч\n"


def opened(data):
    return {"base64": b64encode(data).decode()}


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_blank_is_valid_and_so_are_the_moves_that_it_suggests(lang):
    blank = words.texts(lang)["script.blank"]
    assert result("check", text=blank)["diagnostics"] == []
    tried = one(blank.replace("// 1.", "1.").replace("//   ", ""))
    assert len(tried.moves) == 2
    assert replayer.check(tried).valid


def test_a_diagnostic_says_which_words_to_mark():
    (found,) = result("check", text=SOUND + "Boris beats 7x\n")["diagnostics"]
    assert (found["line"], found["marked"]) == (5, "7x")


def test_the_summary_names_the_fool_in_the_readers_language():
    text = result("example", name="simple")
    assert result("check", text=text)["summary"] == "No errors. Nikita is the fool."


def test_a_flood_of_diagnostics_is_cut_and_says_so():
    checked = result("check", text="---\n".join([FAULTY] * 120))
    assert len(checked["diagnostics"]) == 100
    assert checked["summary"] == "120 errors. Only the first 100 remarks are shown."


def test_the_viewer_goes_as_far_as_the_record_is_legal():
    assert "Anna" in result("viewer", text=FAULTY, number=1)
    assert "Анна" in result("viewer", text=FAULTY + RUSSIAN, number=2)
    assert result("viewer", text="Game: chess", number=1) is None


def test_formatting_keeps_each_language_and_never_drops_unread_text():
    text = result("format", text=SOUND + RUSSIAN)
    assert notation.read(text) == notation.read(SOUND + RUSSIAN)
    assert "Anna leads 7♥" in text
    assert "Анна ходит 7♥" in text
    assert "line 5" in complaint("format", text=SOUND + "Boris beats 7x\n")


def test_a_lesson_needs_a_valid_record_and_gets_a_safe_name():
    assert "строку 5" in complaint("lesson", "ru", text=FAULTY, number=1)
    lesson = result("lesson", text="Title: ../<a>:\\Вечер?\n" + SOUND, number=1)
    assert lesson["name"] == "durak-a-Вечер.html"


def test_an_analysis_annotates_the_chosen_record_and_keeps_the_others():
    text = SOUND + "---\n" + notation.write(bundled("simple"))
    analysis = result("analyse", text=text, number=2, width=40)
    first, second = notation.read(analysis["annotated"])
    assert first == one(SOUND)
    assert "Nikita" in analysis["viewer"]
    assert second != bundled("simple")
    assert replayer.check(second).valid


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_opens_however_it_was_saved(encoding):
    decoded = result("decode", **opened(RUSSIAN.replace("\n", "\r\n").encode(encoding)))
    assert decoded["text"] == RUSSIAN
    assert bool(decoded["note"]) == (encoding == "cp1251")


def test_a_file_that_is_not_text_is_refused():
    assert "PDF" in complaint("decode", **opened(b"%PDF-1.7 ..."))


def test_three_mistakes_are_counted_as_three():
    text = SOUND + "Boris beats 7x\nAnna leeds 8h\nBoris takes\nAnna leads 1h\n"
    assert result("check", text=text)["summary"] == "3 errors."


def test_the_count_does_not_vouch_for_the_moves_after_an_illegal_one():
    summary = result("check", text=FAULTY + "Boris leads 7h\n")["summary"]
    assert summary == "1 error. What follows line 5 is not yet checked against the rules."


def test_a_dictation_is_offered_to_be_told_and_commenting_it_out_is_not_called_sound():
    dictated = "Anna opened with a seven of clubs and Boris somehow beat it with a jack " * 5
    assert result("check", text=SOUND + dictated)["told"]
    hidden = result("check", text=SOUND.replace("Anna leads 7h", f"// {dictated}"))
    assert (hidden["told"], hidden["summary"]) == (True, "No errors, but no moves either.")
    assert not result("check", text=f"{SOUND}// {dictated}")["told"]
