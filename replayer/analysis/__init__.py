"""What the solver and the play-outs make of a record."""
