"""Cards, built from values. Nothing here does any I/O."""
