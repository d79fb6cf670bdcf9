"""What every game's commands and cards are built from."""
