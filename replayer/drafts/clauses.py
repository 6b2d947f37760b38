"""A sentence cut into clauses, each with at most one subject and one verb. Nothing is parsed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .terms import PLAYS, VERBS, Term, kind_at

BREAKS = ("pause", "then", "and")
# How many words a "not" or an "if" may stand before the verb that it governs.
_REACH = {"not": 2, "if": 4}
# Of two verbs in one clause, the one that comes first here says more.
_TELLING = (
    "draws",
    "transfers",
    "ruffs",
    "fails",
    "takes",
    "yields",
    "beats",
    "adds",
    "leads",
    "onto",
    "plays",
)


@dataclass
class Clause:
    """Some terms of a sentence, and the pauses and conjunctions that come before them."""

    opens: list[Term] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)

    def of_kind(self, *kinds: str) -> list[Term]:
        return [term for term in self.terms if term.kind in kinds]

    def named(self, part: str) -> Term | None:
        """The last name or pronoun that has this part."""
        return next((t for t in reversed(self.of_kind("name", "he")) if t.part == part), None)

    def hedges(self, term: Term) -> bool:
        """Whether a "not" or an "if" of the clause is near enough to bear on this term."""
        at = self.terms.index(term)
        played = any(other.kind in PLAYS for other in self.terms[:at])
        for place, hedge in enumerate(self.terms):
            if hedge.kind in _REACH:
                verb = any(t.kind in VERBS for t in self.terms[place + 1 :][: _REACH[hedge.kind]])
                reach = 2 * _REACH[hedge.kind] + 3 * verb - (hedge.kind == "not")
                if 0 < at - place <= reach or (0 < place - at <= 4 and not played):
                    return True
        return False

    @property
    def marks(self) -> list[str]:
        return [term.text for term in self.opens]

    @property
    def cards(self) -> list[Term]:
        return self.of_kind("card")

    @property
    def subject(self) -> Term | None:
        """A name, a pronoun, or a verb whose ending says who acts."""
        implied = (verb for verb in self.of_kind(*PLAYS) if verb.who)
        return self.named("subject") or self.named("holder") or next(implied, None)

    @property
    def verb(self) -> str:
        kinds = {term.kind for term in self.terms}
        if verb := next((kind for kind in _TELLING if kind in kinds), None):
            return verb
        if "forced" in kinds or (
            "has" in kinds and self.named("object") and not self.of_kind("on")
        ):
            return "plays"
        if "has" in kinds or self.named("holder"):
            return "has"
        return next((kind for kind in ("done", "does") if kind in kinds), "")


def clauses_of(terms: list[Term]) -> Iterator[Clause]:
    """Cuts at pauses and conjunctions and, as a dictation has none, where a new play begins."""
    clause = Clause()
    for at, term in enumerate(terms):
        if clause.terms and (term.kind in BREAKS or _begins_anew(clause, terms, at)):
            yield clause
            clause = Clause()
        (clause.opens if term.kind in BREAKS else clause.terms).append(term)
    if clause.terms:
        yield clause


def _begins_anew(clause: Clause, terms: list[Term], at: int) -> bool:
    term, before = terms[at], clause.terms
    if len(before) > 30 or kind_at(before, len(before) - 1) == "done":
        return term.kind != "with"
    if term.kind in ("name", "he") and term.part in ("subject", "holder"):
        if (subject := clause.subject) and (subject.who != term.who or clause.cards):
            return True
        # A card that ends a list, or that is played with, belongs to the player before.
        listed = kind_at(clause.opens, len(clause.opens) - 1) == "and"
        if any(
            "with" in card.forms or (listed and card.ranked and card.suited)
            for card in clause.cards
        ):
            return kind_at(terms, at - 1) not in PLAYS
        own_verb = any(t.kind in VERBS for t in terms[at + 1 : at + 3])
        follows_verb = kind_at(terms, at - 1) in PLAYS
        return clause.verb not in ("", "does") and (
            own_verb or (bool(clause.cards) and not follows_verb)
        )
    if term.kind == "if":
        return bool(clause.cards) and clause.verb in PLAYS
    if term.kind == "forced":
        return bool(clause.of_kind("not", "has", "fails"))
    if term.kind not in VERBS:
        return False
    for distance, earlier in enumerate(reversed(before), 1):
        if earlier.kind in _REACH:
            return distance > _REACH[earlier.kind] or (
                earlier.kind == "not" and bool(clause.cards) and distance > 1
            )
        if earlier.kind in VERBS:
            # Two verbs with no card between them tell one move, as "had to put down" does.
            ends = {"takes", "done", "fails"} & {term.kind, earlier.kind}
            return bool(ends and term.kind != earlier.kind) or any(
                t.kind == "card" for t in before[len(before) - distance :]
            )
    # A take or a close that follows a cover is a move of its own.
    return (
        term.kind in ("takes", "done", "fails", "adds")
        and any("with" in card.forms for card in clause.cards)
    ) or (term.kind == "done" and bool(clause.cards))
