"""Telling one browser from another."""

import re
import secrets

import streamlit as st

_COOKIE = "scorer-phone"  # page.js sets it


def phone_id() -> str:
    """The same across refreshes and restarts. It is no secret and opens nothing."""
    held = str(st.context.cookies.get(_COOKIE))
    return held if re.fullmatch(r"[0-9a-f]{12}", held) else secrets.token_hex(6)


def session_id() -> str:
    """Another after each refresh and each restart."""
    return str(st.session_state.setdefault("session-id", secrets.token_hex(8)))
