"""The switches for advanced scoring and house rules."""

from dataclasses import replace

import streamlit as st

from scorer.rules.words import listed
from scorer.ui.components.controls import hint
from scorer.ui.markup import Html, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import switched

_FLIPPED = "flipped"


def apply_switches(context: PageContext) -> None:
    """Carry out the flips that started this run, on this table and for the games to come."""
    flips: list[tuple[frozenset[str], bool]] = st.session_state.get(_FLIPPED, [])
    while flips:
        _flip(context, *flips.pop(0))


def _flip(context: PageContext, names: frozenset[str], on: bool) -> None:
    table = context.table
    if table.seats:
        context.change(lambda latest: replace(latest, rules=switched(latest.rules, names, on)))
    context.history.remember(f"rules:{table.game}", sorted(switched(context.table.rules, names, on)))
    context.reload()


def rule_switches(context: PageContext) -> None:
    switches, rules = context.game.definition.switches, context.table.rules
    if advanced := [switch for switch in switches if switch.advanced]:
        names = frozenset(switch.name for switch in advanced)
        help = ", ".join(switch.label.lower() for switch in advanced).capitalize() + "."
        _toggle("advanced-rules", "Advanced scoring", help, names, rules)
    # A fixed label, since Streamlit would close the list if its label changed.
    with st.expander("Each advanced line, and house rules") if advanced else st.container():
        for switch in switches:
            _toggle(f"rule-{switch.name}", switch.label, switch.help, frozenset([switch.name]), rules)


def rules_in_play(context: PageContext) -> Html:
    """A reminder, since house rules are remembered and their list may be closed."""
    switches = context.game.definition.switches
    on = [switch.label.lower() for switch in switches if not switch.advanced and switch.name in context.table.rules]
    return tag("div", "", hint(f"House rules in play: {listed(on)}.") if on and switches[1:] else None)


def _toggle(key: str, label: str, help: str, names: frozenset[str], rules: frozenset[str]) -> None:
    def note() -> None:
        st.session_state.setdefault(_FLIPPED, []).append((names, st.session_state[key]))

    if st.session_state.get(key) != (names <= rules):  # another phone may have flipped it
        st.session_state[key] = names <= rules
    st.toggle(f"{label} :small[{help}]", key=key, on_change=note, width="stretch")
