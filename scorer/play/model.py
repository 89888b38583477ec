"""What a play needs from a game besides its rules: reading photos, weighing answers and teaching a deck."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from scorer.games import Game
from scorer.play.seat import Seat
from scorer.questions.common import Answer, Assessment, Estimate, Question

if TYPE_CHECKING:
    from scorer.deck import Deck
    from scorer.vision.common.arrays import Pixels
    from scorer.vision.photo.decode import Photo


class Reading(Protocol):
    """A frozen dataclass. That of a game has its likeliest `position`, and its `area` if a photo can hold several."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """About the photo as a whole."""

    def to_json(self) -> dict[str, Any]: ...


class Joined(NamedTuple):
    """What two photos of one position show together."""

    photo: Photo
    reading: Reading
    moved: Callable[[Question], Question]  # takes one about the first reading to the same piece of this
    back: Callable[[Any], Reading]  # takes a reading from these pixels to the first photo's


class Model(ABC):
    """Its module is imported on first use, so that a position file is scored and the page opens without a reader."""

    recognisable = False  # whether `shown_in` can tell
    has_grid = False  # whether `read` takes a `frame`

    def shown_in(self, photo: Photo) -> bool:
        return False

    def is_game(self, reading: Any) -> bool:
        """Whether it shows a game at all, and not some loose pieces or bare cards."""
        return True

    def is_plain(self, reading: Any) -> bool:
        """Whether the reading is so sure that nobody need ask if the photo shows another game."""
        return False

    @abstractmethod
    def read(self, photo: Photo, deck: Deck, table: bool, midgame: bool = False, **options: Any) -> Sequence[Reading]:
        """Each position in view: the largest first, or clockwise round the `table`."""

    def may_be_table(self, readings: Sequence[Any], photo: Photo) -> bool:
        """Whether to read the photo again as a table. There are no `readings` if the first look found nothing."""
        return False

    def fits(self, photo: Photo, reading: Any, deck: Deck, loosely: bool = False) -> bool:
        """Whether the deck recognises the cards, or `loosely`, whether they could be more cards of its edition."""
        return True

    def joined(self, seat: Seat, first: Photo, second: Photo, deck: Deck) -> Joined | None:
        """None if the `second` photo shows no part of what the seat has from the `first`."""
        return None

    @abstractmethod
    def stages(self, photo: Photo, deck: Deck, table: bool, **options: Any) -> Mapping[str, Pixels]:
        """An annotated picture of each stage of reading, by name."""

    @abstractmethod
    def read_cards(self, photo: Photo, deck: Deck, **options: Any) -> Reading:
        """A photo of the cards alone, for teaching."""

    @abstractmethod
    def reading_from_json(self, document: Mapping[str, Any]) -> Reading: ...

    @abstractmethod
    def agreeing(self, one: Any, other: Any) -> int:
        """How many pieces two positions have in common."""

    @abstractmethod
    def assess(self, seats: Sequence[Seat], rules: frozenset[str]) -> Assessment[Estimate[Any]]: ...

    @abstractmethod
    def assess_cards(self, seats: Sequence[Seat]) -> Assessment[Estimate[Any]]: ...

    @abstractmethod
    def check(self, seat: Seat, answer: Answer) -> None:
        """Refuse an answer that does not fit its question."""

    @abstractmethod
    def report(self, seat: Seat, estimate: Any) -> dict[str, Any]:
        """A line of `scorer read --json`."""

    @abstractmethod
    def question_to_json(self, question: Question, estimate: Any) -> dict[str, Any]: ...

    @abstractmethod
    def answer_from_text(self, question: Question, text: str, estimate: Any) -> Answer:
        """A line that a program gave to `scorer ask`."""

    def guess_to_text(self, question: Question) -> str:
        """One word, which `answer_from_text` takes back."""
        return str(question.likely[0])

    @abstractmethod
    def teach(self, photo: Photo, seat: Seat, estimate: Any, deck: Deck, insist: bool, **options: Any) -> bool:
        """Teach the seat as corrected, if it holds anything to learn from. With `insist`, even against the deck."""

    @abstractmethod
    def teach_cards(
        self, photo: Photo, seat: Seat, estimate: Any, deck: Deck, insist: bool, **options: Any
    ) -> None: ...

    @abstractmethod
    def teach_label(self, photo: Photo, label: Mapping[str, Any], deck: Deck) -> None:
        """Teach what a position file says of the photo."""


def model_of(game: Game[Any]) -> Model:
    return cast(Model, import_module(game.model_module).MODEL)
