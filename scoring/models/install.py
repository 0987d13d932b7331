from django.db import models


class Install(models.Model):
    """The one row of choices that belong to the owner of the install."""

    quick_games = models.BooleanField(default=True)
    open_signup = models.BooleanField(default=True)
    # Digest of the one-time link that creates the owner's account.
    setup_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_install")]

    @classmethod
    def current(cls) -> "Install":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
