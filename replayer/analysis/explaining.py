"""A judgement in a few sentences: how an option does, why, and what was better."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from notation import Move, Verb
from notation.cards import each
from notation.wording import Message

from ..rules import Action
from ..solver import Outcome, rival
from .counts import difference
from .judgement import Judgement, SolvedDeal, percent
from .options import Option
from .reasons import named_reason
from .refutations import as_moves, told_line
from .wording import name, words


def explanation(judgement: Judgement, option: Option | None = None) -> list[Message]:
    """All that is said of an option; by default of the one played, or else of the best."""
    option = option or judgement.played or judgement.better
    better = advised(judgement, judgement.better)
    if judgement.race:
        chance, best = (percent(judgement.chances[one]) for one in (option, judgement.better))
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
    opening = "deed.then" if len(judgement.deals) == 1 else "deed.same-deal"
    achieved = _play(judgement, judgement.better, judgement.refuting_deal(option), opening)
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
    race, better = judgement.race, judgement.better
    if not race or option == better:
        return None
    views = {view: at for at, view in reversed(list(enumerate(judgement.choice.views)))}
    first, *others = (
        named_reason(view.knows, race.options[option][at], race.options[better][at])
        for view, at in views.items()
    )
    if first and all(other == first for other in others):
        return first
    return _counted(judgement, option, better, naming)


def why_advised(judgement: Judgement) -> list[Message]:
    """The reason for the best option that is left to a player who is to move."""
    best, *others = judgement.still_open()
    if judgement.race:
        # It is compared with the obvious move or, if it is that, with the best of the bad ones.
        obvious = [one for one in judgement.choice.first.options[:1] if one in others]
        rivals = obvious or [one for one in others if judgement.worse(one)]
        told = [_counted(judgement, other, best, True) for other in rivals[:1]]
        if judgement.choice.solvable:
            told.append(words("last.unsolved"))
        elif others and not judgement.worse(others[0]):
            told.append(words("last.close", other=advised(judgement, others[0])))
        return [*filter(None, told)]
    worst = min(others or [best], key=judgement.chances.__getitem__)
    deal = max(judgement.deals, key=lambda deal: (deal.outcomes[best], -deal.outcomes[worst]))
    if deal.outcomes[best] is Outcome.LOSS:
        return [verdict(judgement, best)]
    return [verdict(judgement, best), *supposing(judgement, deal), *_play(judgement, best, deal)]


def proof_begins(judgements: Sequence[Judgement]) -> Judgement | None:
    """The first choice that begins a move of the annotated record, after which all are proved."""
    proved = list(takewhile(lambda judgement: judgement.exact, reversed(judgements)))
    for judgement in reversed(proved):
        first = judgement.choice.first.plays[:1]
        told = judgement.mistake or all(play.written for play in first)
        if judgement.options[1:] and told and not any(play.earlier for play in first):
            return judgement
    return None


def stands(judgement: Judgement) -> Message:
    """How a proved choice stands for its player."""
    choice = judgement.choice
    best = judgement.outcome(judgement.better)
    return words(f"stands.{best}", name=name(choice.record, choice.player))


def as_told(judgement: Judgement, option: Option) -> list[Move]:
    """An option as a record writes it: one move, or covers and then a take."""
    actions = [judgement.choice.told(action) for action in option.actions]
    return as_moves(
        [closing(judgement, action) for action in actions], judgement.choice.record.players
    )


def closing(judgement: Judgement, action: Action) -> Action:
    """In a proof there is one attacker, and his pass is written as the close of the bout."""
    closes = action.verb is Verb.PASSES and judgement.exact and judgement.choice.table.answered
    return action._replace(verb=Verb.DONE) if closes else action


def advised(judgement: Judgement, option: Option) -> Message:
    """An option as one would advise it: "to lead 7♠"."""
    return _phrase("advice", judgement, option)


def _phrase(kind: str, judgement: Judgement, option: Option) -> Message:
    choice = judgement.choice
    actions = [choice.told(action) for action in option.actions]
    key = "lays" if option.verb is Verb.LEADS and choice.table.rules.pile else option.verb.value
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
    judgement: Judgement, option: Option, deal: SolvedDeal, opening: str = "deed.then"
) -> list[Message]:
    line, record = judgement.line(option, deal), judgement.choice.record
    told = told_line(record, deal.position, line, len(option.actions), opening)
    endless = deal.outcomes[option] is Outcome.TIE and (not told or told[-1].key == opening)
    return told + [words("deed.endless")] * endless


@lru_cache(256)
def _counted(judgement: Judgement, option: Option, better: Option, naming: bool) -> Message | None:
    assert judgement.race
    if not (found := difference(judgement.race, option, better)):
        return None
    choice = judgement.choice
    ours, theirs = (
        round(10 * mean) if found.is_share else {"en": f"{mean:.1f}", "ru": _with_comma(mean)}
        for mean in (found.worse, found.better)
    )
    return words(
        f"count.{found.what.key}",
        name=name(choice.record, choice.player),
        ours=ours,
        theirs=theirs,
        this=_phrase("after", judgement, option)
        if naming and not _gives_up(option)
        else words("after.this"),
        that=_phrase("after", judgement, better) if naming else words("after.best"),
    )


def _gives_up(option: Option) -> bool:
    return option.verb is Verb.TAKES and bool(option.cards)


def _with_comma(mean: float) -> str:
    return f"{mean:.1f}".replace(".", ",")
