"""The server's side of the learn pages: lessons, the yaku list, positions, leaks and drills."""
