"""Records in other programs: viewers for MkDocs, and highlighting for Pygments."""
