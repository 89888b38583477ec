"""Pebbles, a tiny game with its rules, reader and page in one file. Each pebble scores its weight."""

from dataclasses import dataclass
from types import SimpleNamespace

from scorer.games import Game
from scorer.rules import Evidence, Player, Sheet, Switch
from scorer.rules.sheet import make_lines
from scorer.ui.games.base import PageGame, TeachingFlow
from scorer.ui.markup import tag
from scorer.ui.state.result import PlayerSlot, Result, with_names


@dataclass(frozen=True)
class PebbleEvidence(Evidence):
    weight: int = 0

    @property
    def marker(self):
        return f"{self.weight}g"

    @property
    def where(self):
        return f"[{self.weight} g]"


def score(named, rules):
    return Sheet("pebbles", tuple(Player(name, _lines(position, rules)) for name, position in named))


def _lines(position, rules):
    weights = [pebble["weight"] for pebble in position["pebbles"]]
    evidence = {"weight": [PebbleEvidence("A pebble.", weight, weight=weight) for weight in weights]}
    if "heaviest" in rules:
        evidence["heaviest"] = [Evidence("The heaviest counts again.", max(weights, default=0))]
    return make_lines(evidence, position.get("overrides", {}))


def read(photo, deck):
    """Every photo shows the same two pebbles."""
    position = {"game": "pebbles", "pebbles": [{"weight": 2}, {"weight": 5, "unsure": True}]}
    return [SimpleNamespace(to_json=lambda: position, score_confidence=None)]


PEBBLES = Game(
    name="pebbles",
    title="Pebbles",
    pieces="pebbles",
    piece_keys=("weight",),
    switches=(Switch("heaviest", "Heaviest pebble", "It counts again.", advanced=True),),
    most_positions=2,
    from_json=lambda document, source: document,
    to_text=lambda position: " ".join(str(pebble["weight"]) for pebble in position["pebbles"]),
    score=score,
    reader_module=__name__,
    page_module=__name__,
)


class NoTeaching(TeachingFlow):
    tip, samples = "There is nothing to teach.", "pebbles-*.jpg"
    read = teach = review = lesson = None


class PebblesPage(PageGame):
    definition = PEBBLES
    noun, tip, samples = "heap", "One heap in each photo.", "pebbles-*.jpg"
    teaching_flow = NoTeaching()

    def read(self, seat, photo, deck):
        return seat.with_draft(read(photo, deck)[0].to_json())

    def blank(self):
        return {"pebbles": []}

    def score(self, table):
        slots = tuple(PlayerSlot(str(seat.number), seat.number, f"Heap {seat.number}") for seat in table.filled)
        sheet = score([("", seat.draft) for seat in table.filled], table.rules)
        return Result(with_names(sheet, slots, table.names), slots, {slot.seat: () for slot in slots})

    def overridden(self, draft, key, line, points):
        return {**draft, "overrides": {line: points}}

    def photo_warnings(self, seat):
        return ()

    def teach(self, table, seat, photo, deck, insist):
        return False

    def editor(self, context, seat, line):
        return tag("p", "", PEBBLES.to_text(seat.draft))

    def picture_to_share(self, context, seat):
        return None


PAGE = PebblesPage()
