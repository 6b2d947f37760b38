"""The solver, the built-in players, and what they make of a record."""
