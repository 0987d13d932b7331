from tournaments.models.announcement import Announcement, Prize, Registration
from tournaments.models.entrant import Entrant, Member, Penalty
from tournaments.models.hall import Hall
from tournaments.models.imports import Import
from tournaments.models.match import Appearance, Match, MatchGame
from tournaments.models.night import Attendance, Night
from tournaments.models.report import Report
from tournaments.models.round import Round
from tournaments.models.season import Season
from tournaments.models.stage import Settlement, Stage
from tournaments.models.tournament import Tournament

__all__ = [
    "Announcement",
    "Appearance",
    "Attendance",
    "Entrant",
    "Hall",
    "Import",
    "Match",
    "MatchGame",
    "Member",
    "Night",
    "Penalty",
    "Prize",
    "Registration",
    "Report",
    "Round",
    "Season",
    "Settlement",
    "Stage",
    "Tournament",
]
