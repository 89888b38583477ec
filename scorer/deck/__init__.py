"""What has been learned about one copy of a game, and its format on disk."""

from scorer.deck.archive import export_deck, import_deck
from scorer.deck.folder import Deck
from scorer.deck.lesson import Lesson
from scorer.deck.shelf import Shelf

__all__ = ["Deck", "Lesson", "Shelf", "export_deck", "import_deck"]
