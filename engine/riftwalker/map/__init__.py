"""The grid that a fight can be played on: squares, walls, paths and layouts."""
