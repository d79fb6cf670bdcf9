"""The Fate of Fantos at the table."""
