"""Positions and actions as numbers: the observation planes and the action numbers that networks work with."""
