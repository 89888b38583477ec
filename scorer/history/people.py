"""Players as people: one person has one name, however it was typed."""

import unicodedata
from functools import lru_cache

MAX_NAME = 80  # code points; one emoji can take ten
# They would reverse the text around a name.
_DIRECTION_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


def clean_text(typed: str, limit: int = MAX_NAME) -> str:
    """One line with single spaces. Joiners, flags' tags and emoji newer than this Python are all kept."""
    kept = (" " if unicodedata.category(one) in ("Cc", "Cs") or one in _DIRECTION_CONTROLS else one for one in typed)
    text = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())[:limit].strip()
    return text if any(unicodedata.category(one) != "Cf" for one in text.replace(" ", "")) else ""


@lru_cache(maxsize=1024)  # a long history repeats a few names
def person(name: str) -> str:
    """The same for all spellings that differ only in letter case and spaces."""
    return "".join(unicodedata.normalize("NFC", name.casefold()).split())
