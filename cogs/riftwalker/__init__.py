"""Rift Walker at the table."""
