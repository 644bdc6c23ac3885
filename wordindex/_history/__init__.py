"""Storing and finding Set deals."""
