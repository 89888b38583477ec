"""Streamlit's file uploaders. A new `generation` empties them, since nothing else can."""

from typing import TypeAlias

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from scorer.vision.photo.formats import MAX_PHOTO_BYTES

File: TypeAlias = UploadedFile
ProgressBar: TypeAlias = DeltaGenerator

PHOTOS, DECKS = "photos", "decks"  # streamlit.js finds the first by this name


def photo_uploader(label: str, generation: int) -> None:
    """It takes any file, since Streamlit would refuse one without a word. streamlit.js asks the picker for pictures."""
    megabytes = MAX_PHOTO_BYTES // 10**6
    st.file_uploader(label, accept_multiple_files=True, key=f"{PHOTOS}-{generation}", max_upload_size=megabytes)


def deck_uploader(label: str, generation: int) -> None:
    st.file_uploader(label, accept_multiple_files=True, key=f"{DECKS}-{generation}")


def files_in(uploader: str, generation: int) -> list[File]:
    return st.session_state.get(f"{uploader}-{generation}") or []
