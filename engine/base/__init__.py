"""Values, limits, errors, text and names. Nothing here knows of a table."""
