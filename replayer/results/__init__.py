"""What a checked game tells: its steps, its deal, the reasons, and its record rewritten."""
