"""Rivenstone, by Broken Anvil Miniatures."""
