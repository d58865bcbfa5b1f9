"""Lessons are the TOML files here, in the order of their names. `model` says what they may hold."""
