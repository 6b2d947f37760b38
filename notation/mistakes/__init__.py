"""What a writer probably meant, where the grammar refused a text or it only looks sound."""
