"""Word lists: from a text of unknown layout to entries."""
