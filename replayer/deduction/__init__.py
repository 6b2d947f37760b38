"""Which deals fit what has been seen and said.

Every card has one origin: a slot in a starting hand, the talon or a position's discard. Once
seen, a card is simply followed. All else that a record tells is a fact about origins.
"""
