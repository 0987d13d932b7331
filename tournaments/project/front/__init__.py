"""The asynchronous front, which does all the waiting so that no thread of Django has to."""
