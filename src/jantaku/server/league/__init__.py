"""A club over time: its members, games, imports, seasons and standings."""
