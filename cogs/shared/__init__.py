"""The commands of any game."""
