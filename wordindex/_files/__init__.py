"""Users' files: from bytes, perhaps compressed, to text."""
