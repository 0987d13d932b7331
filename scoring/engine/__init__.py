"""The rules of one table, in plain Python. Seats and sides count from 1."""
