from django.db import models


class Attempt(models.Model):
    """One try at something that is throttled. In the database, so that all servers count alike."""

    # A keyed digest of who tried what: no name or address is kept.
    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key[:8]
