from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    """An account. A superuser owns the install, which gives no say in other people's clubs."""

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=120, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Attempt(models.Model):
    """One try at something that is throttled. In the database, so that all servers count alike."""

    # A keyed digest of who tried what: no name or address is kept.
    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)
