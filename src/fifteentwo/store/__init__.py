"""What is kept, in SQLite or PostgreSQL. A query is a plain function of a connection."""
