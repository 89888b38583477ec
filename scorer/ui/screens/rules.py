"""The switches for advanced scoring and house rules."""

from dataclasses import replace

import streamlit as st

from scorer.rules import Line
from scorer.rules.words import listed
from scorer.ui.components.controls import hint, switch
from scorer.ui.markup import Html, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import switched
from scorer.ui.state.taps import tap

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
    if advanced := [one for one in switches if one.advanced]:
        names = frozenset(one.name for one in advanced)
        help = ", ".join(one.label.lower() for one in advanced).capitalize() + "."
        _toggle("advanced-rules", "Advanced scoring", help, names, rules)
    # A fixed label, since Streamlit would close the list if its label changed.
    with st.expander("Each advanced line, and house rules") if advanced else st.container():
        for one in switches:
            _toggle(f"rule-{one.name}", one.label, one.help, frozenset([one.name]), rules)


@tap
def flip(context: PageContext, name: str, on: bool) -> None:
    _flip(context, frozenset([name]), on)


def rule_effects(context: PageContext, key: str, line: Line) -> Html:
    """The switch of each house rule that would change this line, with both figures."""
    table, switches = context.table, []
    for rule in (one for one in context.game.definition.switches if not one.advanced):
        on = rule.name in table.rules
        player = context.game.score(replace(table, rules=table.rules ^ {rule.name})).player(key)
        if player and (other := player.line(line.name).counted) != line.counted:
            figures = f"House rule: {line.counted if on else other} with it, {other if on else line.counted} without."
            switches.append(switch(rule.label, figures, on, flip(rule.name, not on)))
    return tag("div", "", switches)


def rules_in_play(context: PageContext) -> Html:
    """A reminder, since house rules are remembered and their list may be closed."""
    switches = context.game.definition.switches
    on = [one.label.lower() for one in switches if not one.advanced and one.name in context.table.rules]
    return tag("div", "", hint(f"House rules in play: {listed(on)}.") if on and switches[1:] else None)


def _toggle(key: str, label: str, help: str, names: frozenset[str], rules: frozenset[str]) -> None:
    def note() -> None:
        st.session_state.setdefault(_FLIPPED, []).append((names, st.session_state[key]))

    if st.session_state.get(key) != (names <= rules):  # another phone may have flipped it
        st.session_state[key] = names <= rules
    st.toggle(f"{label} :small[{help}]", key=key, on_change=note, width="stretch")
