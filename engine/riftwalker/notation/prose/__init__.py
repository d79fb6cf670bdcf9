"""A small grammar of the phrases that the game's author writes moves in."""
