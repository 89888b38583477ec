"""Saved game 3, whose questions said whether they were drawn at random, and had no topic, doubt or turn."""

from typing import Any


def as_game_4(state: dict[str, Any]) -> dict[str, Any]:
    for entry in (*state["entries"], *state["undone"]):
        for action in entry["actions"]:
            action.get("question", {}).pop("drawn", None)
    return state
