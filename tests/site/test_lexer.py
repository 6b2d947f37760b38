import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text

LEXER = get_lexer_by_name("durak")


def test_it_is_found_by_a_file_name():
    assert get_lexer_for_filename("evening.durak").name == "Durak"


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ("Trump: A♦", [(Name.Attribute, "Trump:"), (Number, "A♦")]),
        ("Рука Анна: 7п *", [(Name.Attribute, "Рука Анна:"), (String, "7п"), (String, "*")]),
        ("Title: Anna leads 7♥", [(Name.Attribute, "Title:"), (Text, " Anna leads 7♥\n")]),
        ("Anna: takes", [(Text, "Anna"), (Punctuation, ":"), (Keyword, "takes")]),
        ("Вера взяла?!", [(Text, "Вера"), (Keyword, "взяла"), (Operator, "?!")]),
        ('"takes" is out', [(Text, '"takes"'), (Keyword, "is out")]),
        ("2. 7h/10c", [(Name.Label, "2."), (Number, "7h"), (Punctuation, "/"), (String, "10c")]),
        ("takes // en: 7♥", [(Keyword, "takes"), (Comment.Single, "// en: 7♥")]),
        ("//? Why?", [(Comment.Special, "//? Why?")]),
    ],
)
def test_a_line(line, tokens):
    assert [token for token in LEXER.get_tokens(line) if token[1].strip()] == tokens


@given(st.text('Game:Игра 7♥Ts*/(!?#"\n\t\ufe0f.') | st.text())
def test_no_text_is_lost(text):
    tokens = list(LEXER.get_tokens_unprocessed(text))
    assert "".join(value for _, _, value in tokens) == text
    assert all(text.startswith(value, at) for at, _, value in tokens)
