"""Rolling dice, dice expressions and exact odds."""
