def thrifty(view, rng):
    def price(move):
        cards = move.covers or move.cards
        if move.verb == "passes":
            return 20 if view.talon else 50  # throw in trumps only at the end
        if move.verb == "takes":
            return 99
        return cards[0].rank + 20 * (cards[0].suit == view.trump.suit) - len(cards)

    return min(view.legal_moves, key=price)
