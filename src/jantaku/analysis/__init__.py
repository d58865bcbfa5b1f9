"""Facts about a position that need only a `View`. They say why a move is good; an evaluator says which move is."""

from jantaku.analysis.moves import MoveFacts, facts_after
from jantaku.analysis.places import PlaceStakes, place_stakes
from jantaku.analysis.safety import Sign, safety_signs

__all__ = ["MoveFacts", "PlaceStakes", "Sign", "facts_after", "place_stakes", "safety_signs"]
