"""Leagues: a season's players and results, its standings, and which games count for it."""
