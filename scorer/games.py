"""The games that can be scored. Each is one object in `GAMES`; its reader is imported only when a photo needs it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from scorer import rules
from scorer.errors import InputError, UsageError
from scorer.rules.documents import Record
from scorer.rules.garden_score import MAX_GARDENERS, line_names
from scorer.rules.pads import FLOWER_PAD, GARDEN_PAD, Pad
from scorer.rules.reminders import flower_reminder, garden_reminder
from scorer.rules.switches import known_rules
from scorer.rules.words import listed

Position = TypeVar("Position")


@dataclass(frozen=True, eq=False)
class Game(Generic[Position]):
    """A position is a dataclass with `overrides` and its `pieces`."""

    name: str
    title: str
    noun: str  # for a position
    pieces: str  # the key of the list that makes a position
    piece_keys: tuple[str, ...]  # those of a piece by which `scorer read` names an unsure one
    switches: tuple[rules.Switch, ...]
    most_positions: int  # in one play
    player: str  # what each position's player is called; empty if one position holds them all
    from_json: Callable[[Mapping[str, Any], str], Position]
    to_json: Callable[[Position], dict[str, Any]]
    to_text: Callable[[Position], str]
    score: Callable[[Position, frozenset[str]], rules.Sheet]  # a position's only player is called ""
    lines: Callable[[frozenset[str]], Sequence[str]]  # those in play under the rules
    model_module: str  # has its `MODEL`, which reads and asks
    page_module: str  # has its `PAGE`, which draws
    pad: Pad | None = None
    seems_midgame: Callable[[Position], bool] = lambda _: False
    reminder: Callable[[int, frozenset[str]], Sequence[str]] | None = None  # of the set-up, for so many players

    @cached_property
    def advanced(self) -> frozenset[str]:
        return frozenset(switch.name for switch in self.switches if switch.advanced)

    @property
    def most_players(self) -> int:
        return self.pad.most_players if self.pad else self.most_positions

    def scoring(self, rules: Iterable[str]) -> str:
        """Such as "Basic" or "Basic with pools". Totals compare only within one. Empty if the game has but one."""
        on = sorted(self.advanced.intersection(rules))
        if len(on) == len(self.advanced):
            return "Advanced" if on else ""
        return f"Basic with {listed(on)}" if on else "Basic"

    def size(self, position: Position) -> int:
        return len(getattr(position, self.pieces))


STRAWBERRY_SUNSET = Game(
    name=rules.GARDEN_GAME,
    title="Strawberry Sunset",
    noun="garden",
    pieces="plots",
    piece_keys=("row", "col", "kind"),
    switches=rules.GARDEN_SWITCHES,
    most_positions=MAX_GARDENERS,
    player="Gardener",
    from_json=rules.garden_from_json,
    to_json=rules.garden_to_json,
    to_text=rules.garden_to_text,
    score=lambda garden, chosen: rules.score_gardens([("", garden)], chosen),
    lines=line_names,
    model_module="scorer.play.garden",
    page_module="scorer.ui.games.garden.game",
    pad=GARDEN_PAD,
    reminder=garden_reminder,
)
DANDELIONS = Game(
    name=rules.FLOWER_GAME,
    title="Dandelions",
    noun="flower",
    pieces="dice",
    piece_keys=("colour", "value", "at"),
    switches=rules.FLOWER_SWITCHES,
    most_positions=1,
    player="",
    from_json=rules.flower_from_json,
    to_json=rules.flower_to_json,
    to_text=rules.flower_to_text,
    score=rules.score_flower,
    lines=lambda _: rules.FLOWER_LINES,
    model_module="scorer.play.dandelions",
    page_module="scorer.ui.games.dandelions.game",
    pad=FLOWER_PAD,
    seems_midgame=lambda flower: flower.seems_midgame,
    reminder=flower_reminder,
)
_REGISTERED: tuple[Game[Any], ...] = (STRAWBERRY_SUNSET, DANDELIONS)
GAMES = {game.name: game for game in _REGISTERED}


def all_switches() -> list[rules.Switch]:
    return [switch for game in GAMES.values() for switch in game.switches]


def rules_for(game: Game[Any], chosen: Iterable[str]) -> frozenset[str]:
    """Those of `chosen` that are the game's own. One that no game has is refused."""
    known = known_rules(chosen, [switch.name for switch in all_switches()])
    return known.intersection(switch.name for switch in game.switches)


def refuse_too_many(game: Game[Any], count: int, what: str) -> None:
    if count > game.most_positions:
        raise UsageError(
            f"{count} {what} are too many for one game of {game.title}; give at most {game.most_positions} at a time."
        )


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise InputError(f"There is no game called '{name}'; choose {listed(GAMES, 'or')}.")
    return GAMES[name]


def game_of(document: Mapping[str, Any], source: str) -> Game[Any]:
    """The game of a parsed position file: the one it names, or else the one whose pieces it lists."""
    top = Record(document, source, "the position")
    fitting = [game for game in GAMES.values() if game.pieces in document]
    return fitting[0] if top.blank("game") and len(fitting) == 1 else GAMES[top.word("game", GAMES)]
