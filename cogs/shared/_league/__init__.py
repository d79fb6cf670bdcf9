"""/league: a season's card, confirming its results, and what its organisers can do."""
