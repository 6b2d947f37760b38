"""Players' names: how they are compared, quoted and declined."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product

from .languages import LANGUAGES, VOCABULARY, spellings
from .lexicon import RESERVED, WORDS
from .vocabulary import QUOTES, fold, keywords

CASES = ("gen", "dat", "acc")
_MOST_WORDS = 3
_LONGEST_CARD = len("As")


def name_key(name: str) -> str:
    """The form in which players' names are compared."""
    return fold(name).rstrip(".")


def quoted(name: str) -> str:
    """The name in a kind of quotes that it does not hold itself."""
    return f"«{name}»" if '"' in name else f'"{name}"'


def holds_a_verb(name: str) -> bool:
    """Whether a word of a name is one of the verbs that no name can take over."""
    return not RESERVED.keys().isdisjoint(fold(name).split())


def needs_quotes(name: str) -> bool:
    """Whether a name holds a sign or a verb, and so falls apart in a move."""
    return bool(re.search(r"[^\w '’-]", name)) or holds_a_verb(name)


def joins_names(name: str) -> bool:
    """Whether a name has a word or a sign inside it that may stand between two names."""
    if name.isalpha():
        return False
    joints = keywords("and") | keywords("versus") | set("&+/;-–—")
    return not joints.isdisjoint(fold(re.sub("([&+/;])", r" \1 ", name)).split()[1:-1])


def unquote(name: str) -> str:
    """A name without the quotes round it."""
    if name[:1].isalnum():
        return name
    for opening, closing in QUOTES:
        if len(name) > 2 and name[0] == opening and name.find(closing, 1) == len(name) - 1:
            return name[1:-1].strip()
    return name


def declined(name: str, case: str, lang: str) -> str | None:
    """The name in a grammatical case, or None if its form there is not certain."""
    if case not in CASES or not VOCABULARY[lang]["names"]:
        return name
    for names, (ending, forms) in VOCABULARY[lang]["certain-names"].items():
        if re.fullmatch(names, name):
            return re.sub(f"{ending}$", forms.split()[CASES.index(case)], name)
    return None


def _possible_forms(word: str, case: str) -> set[str]:
    """All that one word of a name might become: a reader can afford what a writer cannot."""
    found = {word}
    for lang in LANGUAGES:
        found.add(declined(word, case, lang) or word)
        endings = VOCABULARY[lang]["names"]
        ending = max(filter(fold(word).endswith, endings), key=len, default=None)
        if ending is not None:
            stem, at = fold(word).removesuffix(ending), CASES.index(case)
            found.update(stem + forms.split()[at] for forms in spellings(endings[ending]))
    return found


def _possible_keys(name: str, case: str) -> set[str]:
    """The same for a whole name, unless it is so long that its forms would be too many."""
    parts = re.split("([ -])", name)
    if len(parts[::2]) > _MOST_WORDS:
        return set()
    forms = (_possible_forms(part, case) if part.isalpha() else {part} for part in parts)
    return {name_key("".join(form)) for form in product(*forms)}


class Seats:
    """The players of one record, found by any spelling of their names."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.by_key = {name_key(name): name for name in names}
        # Names that no line can take for anything else.
        self.plain = {
            name
            for key, name in self.by_key.items()
            if name.isalpha() and len(name) > _LONGEST_CARD and key not in WORDS
        }
        self.longest = max((len(name.split()) for name in names), default=0)

    def find(self, typed: str, case: str | None = None) -> list[str]:
        """Those whom a name may mean: one spelt exactly so, or else all who fit in that case."""
        key = name_key(typed)
        if key in self.by_key:
            return [self.by_key[key]]
        return self._declined.get((key, case), []) if case else []

    def namesake(self, typed: str, case: str) -> str | None:
        """Another player whose name, in this case, is spelt just as this player's is."""
        if not (own := self.by_key.get(key := name_key(typed))):
            return None
        return next((name for name in self._declined.get((key, case), ()) if name != own), None)

    @cached_property
    def _declined(self) -> dict[tuple[str, str], list[str]]:
        found: dict[tuple[str, str], list[str]] = {}
        for name, case in product(self.names, CASES):
            for key in _possible_keys(name, case):
                found.setdefault((key, case), []).append(name)
        return found


seats_of = lru_cache(maxsize=64)(Seats)
UNSEATED = Seats(())
