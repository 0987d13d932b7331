import pytest

from tournaments.importing.pasted import read_entrants


@pytest.mark.parametrize(
    "line",
    [
        "Ana y Luis",
        "Ana Y Luis",
        " Ana/Luis ",
        "Ana & Luis",
        "Ana + Luis",
        "Ana - Luis",
        "Ana, Luis",
        "Ana;Luis",
        "Ana\tLuis\t",
        "3\tAna\tLuis",
        "12. Ana and Luis",
        "1.- Ana con Luis",
        "• Ana y Luis",
    ],
)
def test_a_pair_however_it_is_written(line):
    [pair] = read_entrants(f"\n{line}\r\n\n", "pairs")
    assert (pair.name, pair.players, pair.line) == ("", ("Ana", "Luis"), 2)


@pytest.mark.parametrize(
    ("kind", "line", "expected"),
    [
        ("pairs", "Los Tigres: Ana y Luis @ Vedado", ("Los Tigres", ("Ana", "Luis"), "Vedado")),
        ("pairs", "Los Tigres\tAna\tLuis", ("Los Tigres", ("Ana", "Luis"), "")),
        ("pairs", "Los Tigres\tAna y Luis", ("Los Tigres", ("Ana", "Luis"), "")),
        ("pairs", "Pérez, José / Ortega y Gasset", ("", ("Pérez, José", "Ortega y Gasset"), "")),
        ("pairs", "Ana e Inés", ("", ("Ana", "Inés"), "")),
        ("pairs", "Los 9", ("Los 9", (), "")),
        ("pairs", "los ZURDOS", ("los ZURDOS", ("Eva", "Raúl"), "")),
        ("individuals", "Pérez, José @ Cerro", ("Pérez, José", (), "Cerro")),
        ("squads", "Cerro: Ana, Luis, Eva y Raúl", ("Cerro", ("Ana", "Luis", "Eva", "Raúl"), "")),
    ],
)
def test_names_clubs_and_teams(kind, line, expected):
    [entrant] = read_entrants(line, kind, {"los zurdos": ("Eva", "Raúl")})
    assert (entrant.name, entrant.players, entrant.club) == expected
