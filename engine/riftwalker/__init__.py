"""Rift Walker, by Matthew Davis."""
