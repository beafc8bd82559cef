"""The web server: its JSON routes, where it listens, and who is asking."""
