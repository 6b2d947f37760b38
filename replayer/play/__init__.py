"""Games with every card dealt, and the bots that play them."""
