"""A backup is an SQLite database, whichever database it came from, so that migrations open it."""
