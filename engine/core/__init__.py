"""What a game is made of: a table, actions, events, settings and rules."""
