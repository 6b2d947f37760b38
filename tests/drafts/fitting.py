"""Fits the weights of clues to the stories of the tests: ``python -m tests.drafts.fitting``.

Each story is first read with only its true plays allowed, which shows what each mention told.
That gives *choices*: a way of reading among the ways, a player among the players, a trump or a
plain card. The weights are those of a logistic regression on these choices.
"""

import json
import math
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from random import Random
from unittest.mock import patch

from notation import Verb
from replayer.drafts import costs, offers, search
from replayer.drafts.costs import Way
from replayer.drafts.drafter import Drafter
from replayer.drafts.paths import senses_to
from replayer.drafts.player_names import are_alike
from replayer.drafts.seatings import person_clues
from replayer.drafts.weights import WEIGHTS_FILE
from tests.drafts.scoring import KINDS, STORIES, plays, true_heading
from tests.support import one

# A clue that fewer stories show gets no weight.
FEWEST_STORIES = 6
ROUNDS, STEP = 8, 0.25
# The penalties on the squares of the weights, and on their sizes, which leaves most at nought.
RIDGE, LASSO = 0.5, 1.0
SMALLEST_WEIGHT = 0.15
HEADER = "# What each clue speaks for; see costs.py. Written by python -m tests.drafts.fitting.\n"


def true_path(drafter, truth):
    """The cheapest path that makes just the true plays, if there is one."""
    true, count = plays(truth), len(truth.players)

    def made(path):
        return [sense.action for sense in senses_to(path.last) if sense.action]

    def is_true(offer):
        if not offer.action:
            return True
        actions = [*made(offer.path), offer.action]
        if len(actions) > len(true) or offer.action.verb not in KINDS:
            return False
        seat, kind, _, cards = true[len(actions) - 1]
        turned = (offer.action.seat - actions[0].seat + true[0][0]) % count
        card = offer.action.cards[-1] if offer.action.cards else None
        return (turned, KINDS[offer.action.verb]) == (seat, kind) and card in cards

    def strangers(players):
        """Where the moves fit any names, the true ones are to be preferred."""
        lang, narrators = drafter.lang, drafter.heading.people.narrators
        known = (*truth.players, *narrators)
        return 4 * sum(not any(are_alike(name, other, lang) for other in known) for name in players)

    starts = [
        path._replace(cost=path.cost + strangers(tags.players))
        for path, tags in drafter.starts()
        if (tags.game, len(tags.players), tags.trump.suit) == (truth.game, count, truth.trump.suit)
    ]
    with patch.multiple(
        search,
        offers=lambda *asked: filter(is_true, offers.offers(*asked)),
        answers=lambda *asked: filter(is_true, offers.answers(*asked)),
        supplied=lambda stage: (),
        _SLACK=25,
    ):
        paths = search.search(drafter.mentions, starts, 0, None) if starts else []
    return next((path for path in paths if len(made(path)) == len(true)), None)


def choices_of(story):
    """Each choice is a list of options, the true one first. An option is clues and what for."""
    text, truth = story.read_text("utf-8"), one(story.with_suffix(".durak").read_bytes())
    for drafter in map(Drafter, (text, true_heading(truth) + text)):
        if path := true_path(drafter, truth):
            return [*choices_on(path, drafter.mentions), *choices_of_players(path, drafter)]
    return []


def choices_of_players(path, drafter):
    if not drafter.story.tags.players:
        for name, clues in person_clues(drafter.heading.people).items():
            options = [(clues, "player"), ((), "onlooker")]
            yield options if name in path.stage.table.settings.players else options[::-1]


def choices_on(path, mentions):
    last_way, read = Way.REMARK, set()
    for sense in senses_to(path.last):
        mention = mentions[sense.at]
        if sense.at not in read:
            clues = costs.way_clues(mention, last_way)
            ways = costs.CARD_WAYS if mention.is_card else costs.TAKE_WAYS
            yield [(clues, way.value) for way in sorted(ways, key=lambda way: way != sense.way)]
        last_way = sense.way
        read.add(sense.at)
        if sense.action:
            yield from choices_of_move(sense.action, sense.before, mention)


def choices_of_move(action, stage, mention):
    table = stage.before(action.verb).table
    part = "defender" if action.verb in (Verb.BEATS, Verb.TAKES) else "attacker"
    names = sorted(table.settings.players, key=lambda name: name != table.name(action.seat))
    yield [(mention.players[name], part) for name in names]
    trump = table.settings.trump.suit
    if action.cards and not mention.term.suited and trump not in (c.suit for c in action.targets):
        options = [(mention.clues, "trump"), ((), "plain")]
        yield options if action.cards[-1].suit == trump else options[::-1]


def fitted(stories):
    """The weights, by stochastic gradient descent with AdaGrad's steps."""
    shown = Counter(
        clue
        for choices in stories
        for clue in {clue for options in choices for clues, _ in options for clue in clues}
    )
    choices = [
        [[(s, what) for s in clues if shown[s] >= FEWEST_STORIES] for clues, what in options]
        for choices in stories
        for options in choices
    ]
    uses = Counter(key for options in choices for option in options for key in option)
    weights, squares = defaultdict(float), defaultdict(lambda: 0.1)
    for number in range(ROUNDS):
        Random(number).shuffle(choices)
        for options in choices:
            odds = [math.exp(sum(weights[key] for key in option)) for option in options]
            for place, option in enumerate(options):
                error = odds[place] / sum(odds) - (place == 0)
                for key in option:
                    squares[key] += error * error
                    step = STEP / math.sqrt(squares[key])
                    moved = weights[key] - step * (error + RIDGE * weights[key] / uses[key])
                    weights[key] = math.copysign(
                        max(abs(moved) - step * LASSO / uses[key], 0), moved
                    )
    return weights


def written(weights):
    rows = defaultdict(list)
    for (clue, what), weight in sorted(weights.items()):
        if abs(weight) >= SMALLEST_WEIGHT:
            rows[json.dumps(clue, ensure_ascii=False)].append(f"{what} = {weight:.1f}")
    return HEADER + "".join(f"{clue} = {{ {', '.join(row)} }}\n" for clue, row in rows.items())


def main(paths):
    with ProcessPoolExecutor() as pool:
        stories = list(pool.map(choices_of, paths))
    WEIGHTS_FILE.write_text(written(fitted(stories)), "utf-8")
    print(
        "Not followed:",
        *(path.stem for path, found in zip(paths, stories, strict=True) if not found),
    )


if __name__ == "__main__":
    main(sorted(STORIES.glob("*.txt")))
