"""One player's habits over many games: each game is summarised, and the summaries are added up."""
