"""A file cut into records, and the parsed tags and moves of each filled into a ``Record``."""
