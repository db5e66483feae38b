"""The processes behind the `casino` command: PostgreSQL, the broker, web, worker and beat."""
