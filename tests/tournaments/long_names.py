"""Players with two given names and two surnames, as many clubs write them."""

from itertools import count

from tests.tournaments.event import Event, ok

GIVEN = [
    *("Ana Margarita", "Carlos Alberto", "Dulce María", "Francisco Javier", "José Antonio"),
    *("Juan Carlos", "Luis Enrique", "María de los Ángeles", "Miguel Ángel", "Rosa Elena"),
    "Yolanda Mercedes",
]
SURNAMES = [
    *("Rodríguez", "Fernández", "Pérez", "Domínguez", "Hernández", "Echevarría", "González"),
    *("Martínez", "Betancourt", "Núñez", "Valdés", "Quiñones", "Gutiérrez"),
]
LONG_TITLE = (
    "XXV Campeonato Nacional Abierto de Dominó por Parejas en Memoria de Don Francisco Echevarría"
)


def long_name(number):
    surnames = (SURNAMES[each % len(SURNAMES)] for each in (number, number // 11 + 5 * number + 1))
    return " ".join([GIVEN[number % len(GIVEN)], *surnames])


def long_named_event(api, club, pairs, *stages, **options):
    cup, numbers = Event(api, club, 0, *stages, **options), count()
    field = [{"players": [long_name(next(numbers)) for _ in "ab"]} for _ in range(pairs)]
    for seed, entrant in enumerate(ok(cup.post("entrants", field)), 1):
        cup.ids[seed], cup.seeds[entrant["id"]] = entrant["id"], seed
    return cup
