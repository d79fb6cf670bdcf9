"""Savage Planet: The Fate of Fantos, by Imp House."""
