from tournaments.models.announcement import Announcement, Prize, Registration, Sponsor
from tournaments.models.circuit import Circuit, CircuitEvent
from tournaments.models.entrant import Entrant, Member, Penalty
from tournaments.models.handover import Handover, Loan
from tournaments.models.imports import Import
from tournaments.models.league import League
from tournaments.models.match import Appearance, Match, MatchGame, Photo, Report
from tournaments.models.night import Attendance, Night
from tournaments.models.round import Round
from tournaments.models.rulebook import Rulebook
from tournaments.models.saved_template import SavedTemplate
from tournaments.models.season import Season
from tournaments.models.squad import Captain, Signing
from tournaments.models.stage import Settlement, Stage
from tournaments.models.tournament import Hall, Tournament
