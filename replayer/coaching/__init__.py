"""Learning from one's own games: habits, and puzzles drawn from their endings."""
