"""Trains the master by self-play. Only `learner` and `run` need PyTorch: the workers that play use NumPy."""
