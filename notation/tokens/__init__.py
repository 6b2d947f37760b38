"""From bytes to the tokens of the grammar: lines, signs, words and names."""
