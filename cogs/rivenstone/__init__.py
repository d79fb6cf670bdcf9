"""Rivenstone at the table."""
