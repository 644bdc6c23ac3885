"""Importing, editing and querying lexicons."""
