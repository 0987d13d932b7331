from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring.models.club import Club
from scoring.models.user import User


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    VIEWER = 10, _("Viewer")
    SECRETARY = 20, _("Secretary")
    ORGANIZER = 30, _("Organizer")
    OWNER = 40, _("Owner")


class Invitation(models.Model):
    """A link that makes one account a member. Only its digest is stored."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role.choices)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["expires_at"]


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]
