"""Who may use each route. A route that is not listed here fails test_access.py.

A page is listed by its name. "name:POST" states another rule for sending its form.
"""

RULES = {
    # Whoever can reach the server; or holds the secret in the address.
    "anyone": """
        home health language login logout signup setup invitation password-forgot password-reset
        server-time quick-game registration sheet api:openapi-json api:openapi-view api:api-root
        logo small-logo colours invitation-resume
        pad-app pad-token pad-begin manifest service-worker no-signal
        captain captain-card captain-photo
        handover-link handover-offer handover-take handover-send
    """,
    # Anyone in a public club; its members in a private one.
    "public": """
        club club-games club-record player-record pair-record club-table season season-table night
        night-table game game-stamp game-claim tournament stage rounds round me i-am pick-name
        player about calendar register prizes screen tournament-table share standings-text
        standings-picture standings-preview join record-table club-nights rulebook
        club-me club-i-am club-nobody club-pick-name player-home club-season
        league league-calendar league-players league-rules league-teams league-team league-match
        league-player league-team-print league-team-feed circuit circuit-table
    """,
    "account": "account email tokens token-revoke club-new",
    "viewer": """
        club-manage club-players club-teams house-rules club-files season-site tournament-site
        club-leave
    """,
    "secretary": """
        club-players:POST club-teams:POST club-files:POST player-edit team-edit import
        import-progress import-undo night-new night-desk game-new game:POST game-score game-preview
        game-hand game-hand-delete game-opener game-undo game-totals game-clock game-clear
        change-undo game-players game-day club-sheets desk-hands
        game-delete game-again game-rules report desk desk-live desk-sheet accept-reports
        clock-start clock-button check-in entrants registrations paid hall phone-status reprinted
        revoke-links paper print history restore match lineups registrations-table club-history
        referee foul foul-lift
        who-played night-delete game-present-rules game-names desk-find report-photo
        league-desk league-desk-calendar league-desk-teams league-desk-team league-captains
        match-card match-move match-photo
    """,
    "organizer": """
        house-rules-default house-rules-new house-rules-edit house-rules-delete player-identity
        player-anonymize club-words
        season-new season-edit tournament-new tournament-settings tournament-delete tournament-copy
        tournament-length tournament-close settle-tie draw take-back swap by-hand entrants:POST
        add-table draw-progress sponsors rulebook-upload rulebook-remove
        tournament-start template-save template-delete
        import-entrants round-dates seed announcement registration-decide prize-list categories
        unsettle-tie hall:POST entrant entrant-remove desk-undo desk-registration contacts-erase
        league-new league-start league-nights league-cup league-cup-draw league-settings league-next
        league-desk-teams:POST circuit-new circuit-edit
        handover handover-status handover-withdraw handover-file handover-upload handover-reclaim
        handover-players give-back give-back-file
    """,
    "owner": """
        club-settings club-members club-member club-invite invitation-revoke club-export club-delete
        club-face
    """,
    "install": "install password-link backups backup-download phones club-import take",
}

# Every route of the API needs a token. Each is listed with a body that it takes.
T, ROUND = "/tournaments/{tournament_id}", "/tournaments/{tournament_id}/rounds/{number}"
CLUB, GAME, ENTRANT = "/clubs/{club_id}", "/games/{game_id}", "/entrants/{entrant_id}"
CIRCUIT, A_CIRCUIT = "/circuits/{circuit_id}", {"name": "Copas", "place_points": [3]}
API_RULES = {
    "account": {"GET /clubs": None, "POST /clubs": {"name": "Otra"}},
    "public": dict.fromkeys(
        f"GET {path}"
        for path in (
            CLUB,
            f"{CLUB}/tables",
            GAME,
            T,
            ROUND,
            f"{T}/entrants",
            f"{T}/standings",
            f"{T}/clubs",
            f"{T}/ties",
            f"{T}/schedule",
            f"{T}/settlements",
            "/matches/{match_id}",
            CIRCUIT,
            f"{CIRCUIT}/standings",
        )
    ),
    "viewer": {f"GET {CLUB}/players": None, f"GET {T}/penalties": None},
    "secretary": {
        f"POST {CLUB}/players": {"name": "Zoe"},
        f"POST {CLUB}/games": {"sides": [["A", "B"], ["C", "D"]]},
        f"PATCH {GAME}": {"date": "2026-01-02"},
        f"PUT {GAME}/sheet": {"hands": []},
        f"POST {GAME}/hands": {"winner": 1, "points": 5},
        f"PUT {GAME}/hands/{{number}}": {"winner": 1, "points": 5},
        f"DELETE {GAME}/hands/{{number}}": None,
        f"PUT {GAME}/result": {"totals": [200, 0]},
        f"DELETE {GAME}/result": None,
        f"POST {GAME}/report": {"revision": 0},
        "PUT /matches/{match_id}/lineup": {"entrant": "x", "players": ["A", "B"]},
        "PUT /matches/{match_id}/card": {"games": [5, 4]},
        "DELETE /matches/{match_id}/card": None,
        "PATCH /matches/{match_id}": {"venue": "Sala"},
        f"POST {ENTRANT}/check-in": None,
        f"DELETE {ENTRANT}/check-in": None,
        **{f"POST {ROUND}/clock/{button}": None for button in ("start", "pause", "resume", "stop")},
        f"POST {ROUND}/clock/extra": {"minutes": 5},
        f"GET {T}/history": None,
        f"POST {T}/history/{{change_id}}/restore": {"reason": "x"},
        f"GET {ROUND}/links": None,
        f"POST {T}/revoke-links": None,
        f"GET {T}/reports": None,
    },
    "organizer": {
        f"POST {CLUB}/tournaments": {
            "name": "Copa",
            "rules": "cuban",
            "stages": [{"format": "swiss"}],
        },
        f"POST {T}/entrants": [{"name": "Nuevos"}],
        "PUT /leagues/{league_id}/calendar": {"first_day": "2026-10-01"},
        f"POST {CLUB}/circuits": A_CIRCUIT,
        f"PUT {CIRCUIT}": A_CIRCUIT,
        f"POST {T}/seed-by-circuit": {"circuit": "x"},
        f"GET {T}/draft": None,
        **{f"{method} {T}/handover": None for method in ("GET", "POST", "DELETE")},
        f"POST {T}/give-back": None,
        f"POST {T}/ties": {"method": "lot"},
        f"DELETE {ROUND}": None,
        f"DELETE {T}/settlements/{{settlement_id}}": None,
        f"POST {ROUND}/swap": {"entrants": ["a", "b"]},
        f"POST {ROUND}/matches": {"sides": [["a"], ["b"]]},
        f"PUT {T}/length": {"rounds": 3},
        f"PUT {T}/scoring": {"scoring": "desk"},
        **{
            f"POST {T}/{action}": None
            for action in ("rounds", "check-in/close", "close", "reopen", "seed-by-rating")
        },
        **{f"POST {ENTRANT}/{action}": None for action in ("withdraw", "return", "sit-out")},
        f"DELETE {ENTRANT}/sit-out": None,
        f"PATCH {ENTRANT}": {"name": "Otros"},
        f"DELETE {ENTRANT}": None,
        f"PUT {ENTRANT}/players": {"players": ["A", "B"]},
        f"POST {ENTRANT}/penalties": {"points": 5, "reason": "x"},
        f"DELETE {ENTRANT}/penalties/{{penalty_id}}": None,
    },
}
