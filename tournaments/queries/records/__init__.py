"""A club's life over time: tables, ratings and records, all derived from its finished games."""
