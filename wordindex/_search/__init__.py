"""Searches, and the facts about the words that they find.

To add a filter, write a function in `filters.py` that narrows a `Query`, and give it a line in `SearchFilters`.
"""
