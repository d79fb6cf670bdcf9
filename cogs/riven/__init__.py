"""RIVEN at the table."""
