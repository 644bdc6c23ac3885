"""Tile sets and the rules of spelling, racks, patterns and probability."""
