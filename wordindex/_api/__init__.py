"""The classes behind the public API. They import SQLAlchemy only when a call needs it."""
