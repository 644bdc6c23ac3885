"""The schema, connections, migrations, and all that differs between SQLite and PostgreSQL."""
