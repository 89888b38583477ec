"""The switches for advanced scoring and house rules."""

from collections.abc import Sequence

from scorer.play.actions import Switched
from scorer.rules import Line
from scorer.rules.words import listed
from scorer.ui.components.controls import hint, switch
from scorer.ui.markup import Html, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap


@tap
def flip(context: PageContext, names: Sequence[str], on: bool) -> None:
    labels = [one.label.lower() for one in context.game.switches if one.name in names]
    words = (
        f"switching {'on' if on else 'off'} {'advanced scoring' if labels[1:] else listed(map(repr, labels or names))}"
    )
    context.do(words, *(Switched(name, on) for name in names))


def scoring_switch(context: PageContext) -> Html:
    game, rules = context.game, context.play.rules
    on = rules >= game.advanced
    return switch("Advanced scoring", f"Now: {game.scoring(rules).lower()}", on, flip(sorted(game.advanced), not on))


def rule_switches(context: PageContext) -> Html:
    rules = context.play.rules
    each = join(
        switch(one.label, one.help, one.name in rules, flip([one.name], one.name not in rules))
        for one in context.game.switches
    )
    folded = tag("details", "folded", tag("summary", "", "Each advanced line, and house rules"), each)
    return folded if context.game.advanced else each


def rule_effects(context: PageContext, key: str, line: Line) -> Html:
    """The switch of each house rule that would change this line, with both figures."""
    play, switches = context.play, []
    for rule in (one for one in context.game.switches if not one.advanced):
        on = rule.name in play.rules
        player = play.scores_under(play.rules ^ {rule.name}).player(key)
        if player and (other := player.line(line.name).counted) != line.counted:
            figures = f"House rule: {line.counted if on else other} with it, {other if on else line.counted} without."
            switches.append(switch(rule.label, figures, on, flip([rule.name], not on)))
    return tag("div", "", switches)


def rules_in_play(context: PageContext) -> Html:
    """A reminder, since house rules are remembered and their list may be closed."""
    switches = context.game.switches
    on = [one.label.lower() for one in switches if not one.advanced and one.name in context.play.rules]
    return tag("div", "", hint(f"House rules in play: {listed(on)}.") if on and switches[1:] else None)
