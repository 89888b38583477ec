"""Every game played, finished or not, in SQLite."""

from scorer.history.bgstats import play_link, to_bgsplay
from scorer.history.export import to_csv, to_json
from scorer.history.records import Record, Score, Summary
from scorer.history.store import History

__all__ = ["History", "Record", "Score", "Summary", "play_link", "to_bgsplay", "to_csv", "to_json"]
