"""Stat blocks: what one holds, and reading it from text."""
