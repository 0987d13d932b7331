from scoring.models.attempt import Attempt
from scoring.models.club import Club, HouseRules
from scoring.models.game import Game, Seat
from scoring.models.hand import Hand
from scoring.models.history import Change
from scoring.models.install import Install
from scoring.models.membership import Invitation, Membership, Role
from scoring.models.player import Player
from scoring.models.team import Team
from scoring.models.user import ApiToken, User

__all__ = [
    "ApiToken",
    "Attempt",
    "Change",
    "Club",
    "Game",
    "Hand",
    "HouseRules",
    "Install",
    "Invitation",
    "Membership",
    "Player",
    "Role",
    "Seat",
    "Team",
    "User",
]
