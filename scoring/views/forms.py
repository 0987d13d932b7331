"""The two names that 0.1.0 documented here."""

from scoring.forms.refusals import attempt, status_of

__all__ = ["attempt", "status_of"]
