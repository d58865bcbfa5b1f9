"""Plays many games at once, for the arena and for `Batch`, and spreads work over processes."""
