"""The rules. Nothing here touches Discord, a database, a clock or global randomness."""
