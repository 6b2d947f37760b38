"""Mentions: the cards and the takes that a story tells of, each with the clues of its words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from notation import Card
from notation.cards import CARDS, DECKS, blur, union

from .clues import BEFORE_PLAYERS, IN_A_GROUP, link, player_clues, word_clues
from .context import FULL_STOP, MENTIONED, Context
from .heading import Heading
from .people import People
from .story import Sentence
from .terms import PLAYS, Term
from .wording import is_one_of, pattern


@dataclass(frozen=True)
class Mention:
    """A card, or a word for a take. Whether it was played is for the search to find."""

    term: Term
    clues: tuple[str, ...]
    # The clues of each person of the story.
    players: dict[str, tuple[str, ...]]
    # What joins it to the mention before, if it runs on from that.
    link: str
    # The place in the story where its clause begins.
    clause: int
    # The kind of its verb, the player who is its clause's subject, and the one named last.
    verb: str
    subject: str
    last_named: str
    hedged: bool
    # The ranks that were named lately, for a card whose own is not.
    ranks: int
    # It is said to be of "the same suit", or to be shown, as a trump may be for a transfer.
    same_suit: bool
    shown: bool
    # It comes after an apology, and so may put an earlier card right.
    corrects: bool
    # It may be passed over at no cost.
    optional: bool = False

    @property
    def start(self) -> int:
        return self.term.start

    @property
    def end(self) -> int:
        return self.term.end

    @property
    def sentence(self) -> Sentence:
        return self.term.sentence

    @property
    def is_card(self) -> bool:
        return self.term.kind == "card"

    def among(self, trump: Card) -> int:
        """The cards that it could be with these trumps."""
        return self.term.cards & CARDS[None, trump.suit] if self.term.trump else self.term.cards

    def card(self, trump: Card) -> Card:
        """The card as it is told, which may be half known."""
        return CARDS[self.term.rank, blur(self.among(trump) or self.term.cards).suit]


def mentions_of(heading: Heading) -> list[Mention]:
    """The mentions of a story, in its order; none if it tells of no play."""
    mentions = list(_mentions(heading))
    return mentions if any(map(_names_a_play, mentions)) else []


def _names_a_play(mention: Mention) -> bool:
    """Whether a card is named in full, or is said to be played. "Seven apples" is neither."""
    played = mention.verb in PLAYS - {"takes"} and "figure" not in mention.clues
    return mention.term.ranked and (mention.term.suited or played)


def _mentions(heading: Heading) -> Iterator[Mention]:
    terms, people, deck = heading.terms, heading.people, DECKS[heading.tags.deck]
    players = heading.seatings[0].players if heading.seatings else ()
    begins = next((term.sentence.start for term in terms if term.who in players), 0)
    last = next((term.sentence for term in reversed(terms) if term.ranked), None)
    for at, term in enumerate(terms):
        if term.kind not in MENTIONED or not term.cards & deck:
            continue
        in_story = {
            BEFORE_PLAYERS: term.start < begins,
            "in a question": people.story.is_question(term.sentence),
            "in the last sentence that names a card": term.sentence == last,
            "by an onlooker": term.sentence.speaker not in people.tellers,
        }
        context = Context(terms, at)
        mention = _mention(context, people, [clue for clue in in_story if in_story[clue]])
        yield mention
        if _is_for_each(context, heading.lang):
            yield from [replace(mention, clues=(*mention.clues, "spare"), link=IN_A_GROUP)] * 2


def _mention(context: Context, people: People, story_clues: list[str]) -> Mention:
    verb, subject, lang = context.verb, context.subject, people.lang
    clause = [other.term for other in (*context.before, *context.after) if other.close]
    earlier = [other.term for other in context.before if other.parted < FULL_STOP]
    return Mention(
        context.term,
        clues=(*word_clues(context), *story_clues),
        players={name: tuple(player_clues(context, name, people)) for name in people.names},
        link=link(context),
        clause=context.clause_start,
        verb=verb.term.kind if verb else "",
        subject=subject.term.who if subject else "",
        last_named=next((other.term.who for other in context.before if other.term.who), ""),
        hedged=context.hedged,
        ranks=_last_ranks(context),
        same_suit=any(term.kind == "same" for term in clause),
        shown=not context.hedged and any(is_one_of(t.text, lang, "cards", "shows") for t in clause),
        corrects=any(is_one_of(term.text, lang, "cards", "withdraws") for term in earlier),
    )


def _last_ranks(context: Context) -> int:
    """The cards of the rank that was named last, and of the last that was named in the plural."""
    ranked = [other.term for other in context.before if other.term.ranked]
    groups = [term for term in ranked if "several" in term.forms]
    return union(CARDS[term.rank, None] for term in ranked[:1] + groups[:1])


def _is_for_each(context: Context, lang: str) -> bool:
    """Whether one rank may stand for several cards, as in "a queen for each"."""
    term, each = context.term, pattern(lang, "kinds", "each")
    clause = (other.term for other in (*context.before, *context.after) if not other.parted)
    single = term.ranked and not term.suited and "several" not in term.forms
    # "On each" is one term, of another kind.
    return single and any(other.kind == "each" or each.search(other.text) for other in clause)
