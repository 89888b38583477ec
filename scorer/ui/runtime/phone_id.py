"""Telling one browser from another, across refreshes and restarts. It is no secret and opens nothing."""

import re
import secrets

import streamlit as st

_COOKIE = "scorer-phone"  # taps.js sets it


def phone_id() -> str:
    held = str(st.context.cookies.get(_COOKIE))
    return held if re.fullmatch(r"[0-9a-f]{12}", held) else secrets.token_hex(6)
