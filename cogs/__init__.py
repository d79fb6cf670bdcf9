"""The Discord edge: commands, cards and buttons. It holds no rules."""
