from scoring.models.club import Club, HouseRules, Logo
from scoring.models.game import Game, Hand, Seat
from scoring.models.history import Change
from scoring.models.install import Install
from scoring.models.membership import Invitation, Membership, Role
from scoring.models.player import Player, Team
from scoring.models.sent_form import SentForm
from scoring.models.user import ApiToken, Attempt, User
