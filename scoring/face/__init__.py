"""A club's own look: its colours, and logos."""
