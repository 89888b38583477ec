"""Streamlit's file uploaders. A new `generation` empties them, since nothing else can."""

import secrets
from typing import Any, TypeAlias

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from scorer.ui.markup import tag
from scorer.vision.photo.formats import MAX_PHOTO_BYTES

File: TypeAlias = UploadedFile
ProgressBar: TypeAlias = DeltaGenerator

PHOTOS, DECKS = "photos", "decks"  # streamlit.js finds them by these names


def photo_uploader(label: str, generation: int) -> None:
    """A button for the gallery or the files, and on a touch screen one for the camera.

    It takes any file, since Streamlit would refuse one without a word. streamlit.js asks the picker for pictures.
    """
    megabytes = MAX_PHOTO_BYTES // 10**6
    with st.container(key="photo-buttons"):
        st.file_uploader(label, accept_multiple_files=True, key=_key(PHOTOS, generation), max_upload_size=megabytes)
        st.markdown(tag("button", "camera", "Camera", type="button", data_camera=True), unsafe_allow_html=True)


def deck_uploader(label: str, generation: int) -> None:
    st.file_uploader(label, accept_multiple_files=True, key=_key(DECKS, generation))


def files_in(uploader: str, generation: int) -> list[File]:
    files = [file for file in st.session_state.get(_key(uploader, generation)) or [] if isinstance(file, File)]
    st.session_state.setdefault("arrived", {}).update({file.file_id: file.name for file in files})
    return files


def arrived_files() -> dict[str, Any]:
    """What this session has received, so that the browser can send the rest again."""
    return {"session": _session_mark(), "names": list(st.session_state.get("arrived", {}).values())}


def _key(uploader: str, generation: int) -> str:
    return f"{uploader}-{_session_mark()}-{generation}"


def _session_mark() -> str:
    """With it, a restart replaces the uploaders, whose files went to a session that is gone."""
    return str(st.session_state.setdefault("session-mark", secrets.token_hex(4)))
