"""Teaching the game: lessons, typed positions, a player's leaks over many games, and drills.

None of these names is public. Other programs use ``jantaku advise --json`` and ``jantaku leaks --json``.
"""
