"""A spreadsheet of games, each given as its day, four names and two totals."""

from scoring.engine.presets import PRESETS
from tournaments.importing.reading import Options
from tournaments.services.club import imports


def sheet_of(rows):
    lines = ["Date,Player 1,Player 2,Rival 1,Rival 2,Points,Rival points"]
    return "\n".join(lines + [",".join(map(str, row)) for row in rows])


def read(club, rows):
    batch = imports.new_import(club, "games", sheet_of(rows).encode())
    return {"batch": batch, "reading": imports.read(batch, Options(PRESETS["cuban"]))}


def bring(club, rows):
    file = read(club, rows)
    imports.run_import(user=None, **file)
    return file["batch"]
