"""A judgement in a few sentences: how an option does, why, and what was better."""

from collections.abc import Sequence
from itertools import islice, takewhile

from notation import Move, Verb
from notation.cards import each
from notation.wording import Message

from ..rules import Action
from ..solver import Outcome, pass_as_close, rival
from .counts import counted_reason
from .judgement import Judgement, SolvedDeal
from .options import Option
from .points import points
from .reasons import named_reason
from .refutations import as_moves, told_line
from .wording import name, words

_MOST_POINTS = 2


def explanation(judgement: Judgement, option: Option | None = None) -> list[Message]:
    """All that is said of an option; by default of the one played, or else of the best."""
    option = option or judgement.played or judgement.better
    instead = judgement.instead_of(option)
    better = advised(judgement, instead)
    if judgement.race:
        chance, best = judgement.figure(option), judgement.figure(instead)
        if option == judgement.better:
            return [words("guess.best", chance=chance)]
        key = "guess.worse" if judgement.worse(option) else "guess.close"
        why = reason(judgement, option, naming=True) if judgement.worse(option) else None
        return [*filter(None, [why]), words(key, better=better, best=best, chance=chance)]
    if not judgement.worse(option):
        return [verdict(judgement, option)]
    if judgement.exact:
        advice = words(f"proved.better-{judgement.outcome(judgement.better)}", better=better)
    else:
        advice = words("deals.better", better=better, score=_score(judgement, judgement.better))
    achieved = _achieved(judgement, judgement.better, option, judgement.refuting_deal(option))
    return [verdict(judgement, option), *refutation(judgement, option), advice, *achieved]


def verdict(judgement: Judgement, option: Option) -> Message:
    """How a solved option does. It names no other."""
    if not judgement.exact:
        return words("deals.verdict", score=_score(judgement, option))
    best, outcome = judgement.outcome(judgement.better), judgement.outcome(option)
    return words(f"mistake.{best}-{outcome}" if outcome < best else f"proved.{outcome}")


def refutation(judgement: Judgement, option: Option) -> list[Message]:
    """The replies that punish a solved option, and how the game then ends. It names no other."""
    deal = judgement.refuting_deal(option)
    return supposing(judgement, deal) + _play(judgement, option, deal)


def reason(judgement: Judgement, option: Option, *, naming: bool = False) -> Message | None:
    """What speaks against an estimated option: a named reason, or else a count of the play-outs.

    The better option is not given away, unless ``naming`` is set.
    """
    race, better = judgement.race, judgement.instead_of(option)
    if not race or option == better:
        return None
    named = _named(judgement, option, better)
    # What a sound option does as well is not why this one fails.
    others = (_named(judgement, one, better) for one in judgement.near_best())
    if named and not any(other and other.key == named.key for other in others):
        return named
    return _counted(judgement, option, better, naming) or named


def _named(judgement: Judgement, option: Option, better: Option) -> Message | None:
    """The named reason against an option, if it holds in every view of the choice."""
    assert judgement.race
    options = judgement.race.options
    pairs = zip(judgement.choice.views, options[option], options[better], strict=True)
    first, *others = (named_reason(view.knows, *pair) for view, *pair in dict.fromkeys(pairs))
    return first if all(other == first for other in others) else None


def why_advised(judgement: Judgement) -> list[Message]:
    """The reason for the best option that is left to a player who is to move."""
    choice, (best, *others) = judgement.choice, judgement.still_open()
    # It is compared with the obvious move or, if it is that, with the best of the bad ones.
    obvious = choice.first.options[0]
    other = obvious if obvious in others else next(filter(judgement.worse, others), None)
    if judgement.race:
        told = [_counted(judgement, other, best, naming=True)] if other else []
        if choice.in_ending:
            told.append(words("last.unsolved" if choice.every_deal else "last.too-many"))
        elif others and not judgement.worse(others[0]):
            told.append(words("last.close", other=advised(judgement, choice.rest_of(others[0]))))
        return [*filter(None, told)]
    if not judgement.chances[best]:
        return []
    deal = max(judgement.deals, key=lambda d: (d.outcomes[best], -d.outcomes[other or best]))
    said = words(f"proved.{deal.outcomes[best]}") if judgement.exact else verdict(judgement, best)
    return [said, *supposing(judgement, deal), *_play(judgement, best, deal)]


def proof_begins(judgements: Sequence[Judgement]) -> Judgement | None:
    """The first choice that begins a move of the annotated record, after which all are proved."""
    proved = list(takewhile(lambda judgement: judgement.exact, reversed(judgements)))
    for judgement in reversed(proved):
        choice = judgement.choice
        told = choice.written or judgement.mistake or not choice.played
        if judgement.options[1:] and told and not choice.earlier:
            return judgement
    return None


def stands(judgement: Judgement) -> Message:
    """How a proved choice stands for its player."""
    choice = judgement.choice
    best = judgement.outcome(judgement.better)
    return words(f"stands.{best}", name=name(choice.record, choice.player))


def as_told(judgement: Judgement, option: Option) -> list[Move]:
    """An option as a record writes it: one move, or covers and then a take."""
    actions = [closing(judgement, judgement.choice.told(action)) for action in option.actions]
    return as_moves(actions, judgement.choice.record.players)


def closing(judgement: Judgement, action: Action) -> Action:
    """In a proof there is one attacker, and his pass is written as the close of the bout."""
    return pass_as_close(judgement.choice.table, action) if judgement.exact else action


def advised(judgement: Judgement, option: Option) -> Message:
    """An option as one would advise it: "to lead 7♠"."""
    return _phrase("advice", judgement, option)


def _phrase(kind: str, judgement: Judgement, option: Option) -> Message:
    choice = judgement.choice
    actions = [choice.told(action) for action in option.actions]
    key = choice.table.word_for(option.verb)
    cards = [card for action in actions for card in action.cards]
    under = [card for action in actions for card in action.targets]
    return words(f"{kind}.{key}", cards=cards, under=under)


def _score(judgement: Judgement, option: Option) -> Message:
    """In how many of the deals an option wins or ties."""
    outcomes = [deal.outcomes[option] for deal in judgement.deals]
    count, wins, ties = len(outcomes), outcomes.count(Outcome.WIN), outcomes.count(Outcome.TIE)
    key = "both" if wins and ties else "wins" if wins else "ties"
    if len(set(outcomes)) == 1:
        key = f"all-{outcomes[0]}"
    return words(f"deals.{key}", count=count, wins=wins, ties=ties)


def supposing(judgement: Judgement, deal: SolvedDeal) -> list[Message]:
    """Which deal a line is played in, if there are several."""
    choice, position = judgement.choice, deal.position
    if len(judgement.deals) == 1:
        return []
    if len(choice.moments) == 1:
        return [words("deals.talon", card=position.talon[0])]
    seats = [rival(position.table, choice.seat), choice.seat]
    differ = [s for s in seats if len({one.position.hands[s] for one in judgement.deals}) > 1]
    return [
        words(
            "deals.hand",
            name=name(choice.record, position.table.name(seat)),
            cards=tuple(each(position.hands[seat])),
        )
        for seat in differ
    ]


def _play(
    judgement: Judgement,
    option: Option,
    deal: SolvedDeal,
    opening: str = "deed.then",
    skipped: int = 0,
) -> list[Message]:
    line, record = judgement.line(option, deal), judgement.choice.record
    told = told_line(record, deal.position, line, len(option.actions) + skipped, opening)
    endless = deal.outcomes[option] is Outcome.TIE and (not told or told[-1].key == opening)
    return [*told, words("deed.endless")] if endless else told


def _achieved(
    judgement: Judgement, better: Option, worse: Option, deal: SolvedDeal
) -> list[Message]:
    """What the better option brings: its points if it has plain ones, or else its line."""
    choice, several = judgement.choice, len(judgement.deals) > 1
    good, bad = judgement.line(better, deal), judgement.line(worse, deal)
    found = list(islice(points(choice.record, deal.position, choice.seat, good, bad), _MOST_POINTS))
    if found:
        return [words("deed.same-deal" if several else "deed.that-way", clauses=found)]
    ours, theirs = ([m.say() for m in _play(judgement, one, deal)[:1]] for one in (better, worse))
    if ours != theirs:
        return _play(judgement, better, deal, "deed.same-deal" if several else "deed.then")
    # The replies to both begin alike, so each line is told from where they part.
    replies = zip(good[len(better.actions) :], bad[len(worse.actions) :], strict=False)
    differ = (at for at, (a, b) in enumerate(replies) if (a.verb, a.cards) != (b.verb, b.cards))
    shared = next(differ, len(good))
    parted = {"deed.later": better, "deed.otherwise": worse}
    told = (_play(judgement, one, deal, opening, shared) for opening, one in parted.items())
    return [sentence for line in told for sentence in line if sentence.key in parted]


def _counted(judgement: Judgement, option: Option, better: Option, naming: bool) -> Message | None:
    assert judgement.race
    this, that = words("after.this"), words("after.best")
    if naming:
        gives_up = option.verb is Verb.TAKES and option.cards
        this = this if gives_up else _phrase("after", judgement, option)
        that = _phrase("after", judgement, better)
    return counted_reason(judgement.race, option, better, this, that)
