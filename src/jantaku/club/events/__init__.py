"""A tournament: its roster, rounds, clock and standings. Pure: `server.events` stores it and tells it the time."""
