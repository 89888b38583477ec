"""The games that can be scored. Each is one object in `GAMES`; its reader is imported only when a photo needs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, cast

from scorer import rules
from scorer.errors import InputError
from scorer.rules.documents import Record
from scorer.rules.garden_score import MAX_GARDENERS
from scorer.rules.switches import known_rules
from scorer.rules.words import listed

if TYPE_CHECKING:
    from scorer.deck import Deck
    from scorer.vision.common.arrays import Pixels
    from scorer.vision.photo.decode import Photo

Position = TypeVar("Position")
_SHOWN = 0.4  # evidence; photos of the Dandelions flower give over 0.5, and all others under 0.2
_PLAUSIBLE = 0.8  # confidence; a reading this sure is of its own game, which saves asking the others
Corners = Sequence[Sequence[float]]


class Reading(Protocol):
    @property
    def score_confidence(self) -> float | None:
        """The probability that every line of the score is right, once that is worked out."""

    def to_json(self) -> dict[str, Any]:
        """A position, with `unsure` on its doubtful pieces and `warnings` about the photo."""


class Reader(Protocol):
    """What a game's reader module offers. `hints` are what its `grid_hints` gives, if anything."""

    def read(self, photo: Photo, deck: Deck, **hints: Any) -> Sequence[Reading]:
        """Each position in view, the likeliest first."""

    def stages(self, photo: Photo, deck: Deck, **hints: Any) -> Mapping[str, Pixels]:
        """An annotated picture of each stage of reading, by name."""

    def teach(self, photo: Photo, label: Mapping[str, Any], deck: Deck) -> object:
        """Add what `label` says of the photo to the deck."""


@dataclass(frozen=True)
class Game(Generic[Position]):
    name: str
    title: str
    pieces: str  # the key of the list that makes a position
    piece_keys: tuple[str, ...]  # those of a piece by which `scorer read` names an unsure one
    switches: tuple[rules.Switch, ...]
    most_positions: int  # files or photos in one game
    from_json: Callable[[Mapping[str, Any], str], Position]
    to_text: Callable[[Position], str]
    score: Callable[[Sequence[tuple[str, Position]], frozenset[str]], rules.Sheet]  # named positions, its own rules
    reader_module: str
    page_module: str  # its editor, which the page imports
    questions_module: str | None = None  # has `marked`, which works out from a reading what is unsure
    evidence: str | None = None  # its reader's function that tells how surely a photo shows this game, from 0 to 1
    whole_table: bool = False  # its reader takes `table=True`, for one photo of every player's position
    grid_hints: Callable[[Corners, tuple[int, int]], dict[str, Any]] | None = None  # from --corners and --grid

    @property
    def reader(self) -> Reader:
        return cast(Reader, import_module(self.reader_module))

    def read(self, photo: Photo, deck: Deck, table: bool = False, **hints: Any) -> Sequence[Reading]:
        """The reader's readings, with how sure each one's score is. A photo of another game is refused."""
        try:
            readings = self.reader.read(photo, deck, **hints, **({"table": True} if table and self.whole_table else {}))
        except InputError:
            self.refuse_other_games(photo)
            raise
        if self.questions_module:
            readings = list(map(import_module(self.questions_module).marked, readings))
        if (confidence := readings[0].score_confidence) is not None and confidence < _PLAUSIBLE:
            self.refuse_other_games(photo)
        return readings

    def shown_in(self, photo: Photo) -> bool:
        return self.evidence is not None and getattr(self.reader, self.evidence)(photo) > _SHOWN

    def refuse_other_games(self, photo: Photo) -> None:
        if other := next((game for game in GAMES.values() if game is not self and game.shown_in(photo)), None):
            raise OtherGameError(
                f"{photo.name} shows {other.title} and not {self.title}; score it as {other.title}.", other
            )


class OtherGameError(InputError):
    def __init__(self, sentence: str, game: Game[Any]) -> None:
        super().__init__(sentence)
        self.game = game


def _garden_frame(corners: Corners, size: tuple[int, int]) -> dict[str, Any]:
    from scorer.vision.garden.grid import Frame

    return {"frame": Frame(corners, *size)}


STRAWBERRY_SUNSET = Game(
    name=rules.GARDEN_GAME,
    title="Strawberry Sunset",
    pieces="plots",
    piece_keys=("row", "col", "kind"),
    switches=rules.GARDEN_SWITCHES,
    most_positions=MAX_GARDENERS,
    from_json=rules.garden_from_json,
    to_text=rules.garden_to_text,
    score=rules.score_gardens,
    reader_module="scorer.vision.garden.pipeline",
    page_module="scorer.ui.games.garden.game",
    questions_module="scorer.questions.garden",
    whole_table=True,
    grid_hints=_garden_frame,
)
DANDELIONS = Game(
    name=rules.FLOWER_GAME,
    title="Dandelions",
    pieces="dice",
    piece_keys=("colour", "value", "at"),
    switches=rules.FLOWER_SWITCHES,
    most_positions=1,
    from_json=rules.flower_from_json,
    to_text=rules.flower_to_text,
    score=lambda named, chosen: rules.score_flower(named[0][1], chosen),
    reader_module="scorer.vision.dandelions.pipeline",
    page_module="scorer.ui.games.dandelions.game",
    evidence="flower_evidence",
    questions_module="scorer.questions.dandelions",
)
_REGISTERED: tuple[Game[Any], ...] = (STRAWBERRY_SUNSET, DANDELIONS)
GAMES = {game.name: game for game in _REGISTERED}


def all_switches() -> list[rules.Switch]:
    return [switch for game in GAMES.values() for switch in game.switches]


def rules_for(game: Game[Any], chosen: Iterable[str]) -> frozenset[str]:
    """Those of `chosen` that are the game's own. One that no game has is refused."""
    known = known_rules(chosen, [switch.name for switch in all_switches()])
    return known.intersection(switch.name for switch in game.switches)


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise InputError(f"There is no game called '{name}'; choose {listed(GAMES, 'or')}.")
    return GAMES[name]


def game_in(photo: Photo) -> Game[Any]:
    """The game that a photo shows: one whose evidence says so, or else the first that has none to offer."""
    shown = (game for game in GAMES.values() if game.shown_in(photo))
    return next(shown, None) or next(game for game in GAMES.values() if game.evidence is None)


def read_any(photo: Photo, deck: Deck, table: bool = False) -> tuple[Game[Any], Sequence[Reading]]:
    """The game in a photo and its readings. Where the likeliest game finds nothing, the others try."""
    likeliest, refusals = game_in(photo), []
    for game in sorted(GAMES.values(), key=lambda game: game is not likeliest):
        try:
            return game, game.read(photo, deck, table)
        except InputError as error:
            refusals.append(error)
    raise refusals[0]


def game_of(document: Mapping[str, Any], source: str) -> Game[Any]:
    """The game of a parsed position file: the one it names, or else the one whose pieces it lists."""
    top = Record(document, source, "the position")
    fitting = [game for game in GAMES.values() if game.pieces in document]
    return fitting[0] if top.blank("game") and len(fitting) == 1 else GAMES[top.word("game", GAMES)]
