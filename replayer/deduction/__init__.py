"""Which deals fit what has been seen and said.

A *slot* is a place for one card in a starting hand, the talon or a position's discard. Each card
was dealt to one slot, its *origin*. Once a card has been seen, the ``ledger`` simply follows it.
Everything else that a record tells is a *fact* about origins, and ``constraints`` finds the deals
that satisfy the facts.
"""
