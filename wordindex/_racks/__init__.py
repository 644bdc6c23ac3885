"""The plays that a rack makes. Start at `plays.py`, which chooses the way to find them.

Nothing here may import SQLAlchemy: loading it takes longer than the whole of `wordindex best`.
"""
