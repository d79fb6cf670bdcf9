"""A card as a Discord message, within Discord's limits."""
