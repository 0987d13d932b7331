"""A tournament run through the API, with entrants known by their seeds."""


def ok(response):
    assert response.status_code < 300, response.content
    return response.json()


def refused(response, status):
    assert response.status_code == status, response.content
    return response.json()["error"]


class Event:
    def __init__(self, api, club, count, *stages, **options):
        self.api, self.club = api, club.pk
        stages = [{"format": stage} if isinstance(stage, str) else stage for stage in stages]
        body = {"name": "Copa", "rules": "cuban", "entrants": "pairs", "stages": stages, "seed": 9}
        self.id = ok(api.post(f"clubs/{club.pk}/tournaments", body | options))["id"]
        self.url = f"tournaments/{self.id}"
        self.size = {"individuals": 1, "squads": 4}.get(options.get("entrants"), 2)
        self.ids, self.seeds = {}, {}
        if count:
            ok(self.enter(count))

    def enter(self, count=1, query=""):
        seeds = range(len(self.ids) + 1, len(self.ids) + count + 1)
        body = [
            {"name": f"E{seed}", "players": [f"P{seed}{c}" for c in "abcd"[: self.size]]}
            for seed in seeds
        ]
        response = self.api.post(f"{self.url}/entrants{query}", body)
        if response.status_code < 300:
            for seed, entrant in zip(seeds, response.json(), strict=True):
                self.ids[seed], self.seeds[entrant["id"]] = entrant["id"], seed
        return response

    def enter_named(self, *entrants):
        """Each goes by its players' names: "Ana Luis"."""
        entered = ok(self.post("entrants", [{"players": each.split()} for each in entrants]))
        for seed, entrant in enumerate(entered, len(self.ids) + 1):
            self.ids[seed], self.seeds[entrant["id"]] = entrant["id"], seed
        return self

    def substitute(self, seed, *players):
        return self.api.put(f"entrants/{self.ids[seed]}/players", {"players": players})

    def post(self, path, body=None):
        return self.api.post(f"{self.url}/{path}", body)

    def about(self, seed, path, **body):
        return self.api.post(f"entrants/{self.ids[seed]}/{path}", body)

    @property
    def state(self):
        return ok(self.api.get(self.url))

    @property
    def schedule(self):
        return ok(self.api.get(f"{self.url}/schedule"))

    @property
    def champion(self):
        return self.seeds.get(self.state["champion"])

    def draw(self, **body):
        return ok(self.post("rounds", body))

    def set_round(self, *pairs, byes=()):
        matches = [{"sides": [[self.ids[a]], [self.ids[b]]]} for a, b in pairs]
        return self.post("rounds", {"matches": matches, "byes": [self.ids[seed] for seed in byes]})

    def round(self, number=None):
        return ok(self.api.get(f"{self.url}/rounds/{number or self.state['rounds']}"))

    def sides(self, match):
        return tuple(self.seeds[entrant] for side in match["sides"] for entrant in side)

    def pairs(self, number=None):
        return [self.sides(match) for match in self.round(number)["matches"]]

    def match(self, first, second):
        """Their latest."""
        for number in range(self.state["rounds"], 0, -1):
            for match in self.round(number)["matches"]:
                if set(self.sides(match)) == {first, second}:
                    return match
        raise AssertionError(f"{first} and {second} are not drawn together")

    def put(self, first, second, mine=200, theirs=100, game=-1, **more):
        match = self.match(first, second)
        totals = [mine, theirs] if self.sides(match)[0] == first else [theirs, mine]
        return self.api.put(f"games/{match['games'][game]}/result", {"totals": totals, **more})

    def clear(self, match, **more):
        # The API has no way to clear. Imported here, as benchmarks use this class without Django.
        from scoring.models import Game
        from scoring.services.editing import Edit
        from scoring.services.results import clear_result

        edit = Edit(None, "Misread", **more)
        clear_result(game=Game.objects.get(pk=match["games"][0]), edit=edit)

    def beat(self, *args, **more):
        return ok(self.put(*args, **more))

    def play_round(self, number=None):
        """The better seed wins every game still to play."""
        self._play_out(self.round(number), number)

    def _play_out(self, round, number):
        while matches := [m for m in round["matches"] if not m["finished"]]:
            for match in matches:
                first, second = (self.seeds[side[0]] for side in match["sides"])
                totals = [200, 100] if first < second else [100, 200]
                for game in match["games"]:
                    if match["games"] == [game] or not self._is_finished(game):
                        ok(self.api.put(f"games/{game}/result", {"totals": totals}))
            round = self.round(number)

    def _is_finished(self, game):
        return ok(self.api.get(f"games/{game}"))["finished"]

    def play(self, rounds):
        for _ in range(rounds):
            drawn = self.draw()
            self._play_out(drawn, drawn["number"])

    def finish(self):
        while not self.state["finished"]:
            self.play(1)

    def rows(self, stage=None):
        return ok(self.api.get(f"{self.url}/standings" + (f"?stage={stage}" if stage else "")))

    def row(self, seed, stage=None):
        return next(row for row in self.rows(stage) if row["entrant"] == self.ids[seed])

    def places(self, stage=None):
        return [(row["place"], self.seeds[row["entrant"]]) for row in self.rows(stage)]
