"""Work too long for a request: a worker does it, and its file waits in the database."""
