"""RIVEN, a solo narrative wargame."""
