"""Storing and finding Set deals, and the attempts at them."""
