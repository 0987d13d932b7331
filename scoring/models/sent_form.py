from django.db import models


class SentForm(models.Model):
    """A form that is being acted on, or was lately. In the database, so that all servers know."""

    # A keyed digest of the form's key, its address and all that was typed in it.
    digest = models.CharField(primary_key=True, max_length=64)
    # What a repeat is told; none while the first is at work.
    answer = models.JSONField(null=True)
    expires_at = models.DateTimeField(db_index=True)
