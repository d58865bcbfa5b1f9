"""Hosts players by their typed names: built-in bots, anyone's Python classes, and programs that speak MJAI."""
