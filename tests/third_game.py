"""Pebbles, a tiny game with its rules, model and page in one file. Each pebble scores its weight."""

from dataclasses import dataclass, field

from scorer.games import Game
from scorer.play.model import Model
from scorer.questions.common import Assessment, Estimate
from scorer.rules import Evidence, Player, Sheet, Switch
from scorer.rules.sheet import make_lines
from scorer.ui.games.base import GamePage
from scorer.ui.markup import tag


@dataclass(frozen=True)
class Heap:
    pebbles: tuple[int, ...]
    overrides: dict = field(default_factory=dict)


@dataclass(frozen=True)
class PebbleEvidence(Evidence):
    weight: int = 0

    @property
    def where(self):
        return f"[{self.weight} g]"


def score(heap, rules):
    evidence = {"weight": [PebbleEvidence("A pebble.", weight, weight=weight) for weight in heap.pebbles]}
    if "heaviest" in rules:
        evidence["heaviest"] = [Evidence("The heaviest counts again.", max(heap.pebbles, default=0))]
    return Sheet("pebbles", (Player("", make_lines(evidence, heap.overrides)),))


PEBBLES = Game(
    name="pebbles",
    title="Pebbles",
    noun="heap",
    pieces="pebbles",
    piece_keys=("weight",),
    switches=(Switch("heaviest", "Heaviest pebble", "It counts again.", advanced=True),),
    most_positions=2,
    player="Heap",
    from_json=lambda document, source: Heap(tuple(pebble["weight"] for pebble in document["pebbles"])),
    to_json=lambda heap: {"game": "pebbles", "pebbles": [{"weight": weight} for weight in heap.pebbles]},
    to_text=lambda heap: " ".join(map(str, heap.pebbles)),
    score=score,
    lines=lambda rules: ["weight", *rules],
    model_module=__name__,
    page_module=__name__,
)


@dataclass(frozen=True)
class HeapReading:
    position: Heap
    warnings: tuple = ()

    def to_json(self):
        return PEBBLES.to_json(self.position)


class PebblesModel(Model):
    """Every photo shows the same two pebbles. It asks nothing and teaches nothing."""

    stages = read_cards = agreeing = assess_cards = check = question_to_json = answer_from_text = None
    teach = teach_cards = teach_label = None

    def read(self, photo, deck, table):
        return [HeapReading(Heap((2, 5)))]

    def reading_from_json(self, document):
        return HeapReading(PEBBLES.from_json(document, ""))

    def assess(self, seats, rules):
        heaps = (Heap((seat.position or seat.reading.position).pebbles, seat.overrides) for seat in seats)
        return Assessment(tuple(Estimate(position=heap) for heap in heaps))

    def report(self, seat, estimate):
        return {"game": "pebbles", "pebbles": [{"weight": 2}, {"weight": 5, "unsure": True}], "warnings": []}


class PebblesPage(GamePage):
    tip, samples, asked, teaching = "One heap in each photo.", "pebbles-*.jpg", None, None

    def editor(self, context, seat):
        return tag("p", "", PEBBLES.to_text(context.play.estimate(seat).position))


MODEL, PAGE = PebblesModel(), PebblesPage()
