"""SQLite: the schema, its migrations, and every query. Each query is scoped to one server."""
