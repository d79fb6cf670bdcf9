"""Rosters, from the text or spreadsheet that a player brings."""
