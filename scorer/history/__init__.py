"""Every game played, finished or not, in SQLite. Imports no vision and no Streamlit."""

from scorer.history.export import to_csv, to_json
from scorer.history.records import Record, Score, Standing, Summary
from scorer.history.store import History

__all__ = ["History", "Record", "Score", "Standing", "Summary", "to_csv", "to_json"]
