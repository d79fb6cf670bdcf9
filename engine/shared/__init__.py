"""What every game does: seats, settings, pieces, corrections and the ending."""
