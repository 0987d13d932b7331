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


def read(text, kind="pairs"):
    return [(each.name, *each.players) for each in read_entrants(text, kind)]


def test_the_first_of_may_is_a_team_and_cuco_has_no_number():
    assert read("1º de Mayo: Aldo y Bruno\n1 Cuco y Dino") == [
        ("1º de Mayo", "Aldo", "Bruno"),
        ("", "Cuco", "Dino"),
    ]


NUMBERINGS = ["{} ", "{}.", "{}) ", "({}) ", "[{}] ", "#{} ", "Nº {} ", "No. {}: ", "{} - ", "{}: "]
NUMBERINGS += ["{}º ", "{}.º ", "{}°. ", "{}do ", "0{} ", "{};", "{}\ufe0f\u20e3 ", "- {}. ", "b) "]


@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_any_numbering_goes_and_the_numbers_in_names_stay(numbering):
    lines = ["Cuco y Dino", "Los Tigres: Ana y Luis", "26 de Julio: Eva y Gil", "4 Ases"]
    text = "\n".join(numbering.format(at) + line for at, line in enumerate(lines, 1))
    assert read(text) == [
        ("", "Cuco", "Dino"),
        ("Los Tigres", "Ana", "Luis"),
        ("26 de Julio", "Eva", "Gil"),
        ("4 Ases",),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "1º de Mayo",
        "1ro. de Mayo",
        "1 de Enero",
        "4th of July",
        "3 Leones",
        "2ª Base",
        "9-9",
        "2.0",
    ],
)
@pytest.mark.parametrize("others", ["", "\nEva y Gil\nIvo y Paz"])
def test_a_team_may_begin_with_a_number(name, others):
    assert read(f"{name}: Ana y Luis{others}")[0] == (name, "Ana", "Luis")


@pytest.mark.parametrize(
    ("kind", "text", "first"),
    [
        ("pairs", "17 De la Cruz y Dino", ("", "De la Cruz", "Dino")),
        ("pairs", "50 Cent y Ana\nEva y Gil\nIvo y Paz", ("", "50 Cent", "Ana")),
        ("pairs", "1234 y 5678\n1235 y 9", ("", "1234", "5678")),
        ("pairs", "1. 12-345 / 77", ("", "12-345", "77")),
        ("pairs", "José (Sol y Mar: @a, b) y Ana", ("", "José (Sol y Mar: @a, b)", "Ana")),
        ("individuals", "3 Cuco", ("Cuco",)),
        ("individuals", "1234\n1235", ("1234",)),
        ("individuals", "2Pac", ("2Pac",)),
        ("squads", "1: Ana, Luis", ("1", "Ana", "Luis")),
        ("squads", "1 Cerro: Ana, Luis", ("Cerro", "Ana", "Luis")),
    ],
)
def test_numbers_licences_and_marks_in_players_names(kind, text, first):
    assert read(text, kind)[0] == first
