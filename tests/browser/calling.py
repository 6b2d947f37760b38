"""The worker's calls, made as the worker makes them."""

import json

from replayer.browser.calls import answer


def reply(call, lang="en", **given):
    return json.loads(answer(call, json.dumps(given | {"lang": lang})))


def result(call, lang="en", **given):
    answered = reply(call, lang, **given)
    assert "complaint" not in answered, answered
    return answered["result"]


def complaint(call, lang="en", **given):
    return reply(call, lang, **given)["complaint"]


def setup(game, players=("Anna", "Boris"), deck=36, rules=()):
    return {"game": game, "players": players, "deck": deck, "rules": rules}


def offers(view):
    return [offer for turn in view["turns"] for offer in turn["offers"]]
