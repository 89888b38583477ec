"""How the game is scored, with the switches for advanced scoring and house rules."""

from collections.abc import Sequence

from scorer.play.actions import Switched
from scorer.rules import Line
from scorer.rules.words import listed
from scorer.ui.components.controls import hint, show_view, switch, view
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import RULES
from scorer.ui.state.taps import tap


@tap
def flip(context: PageContext, names: Sequence[str], on: bool) -> None:
    labels = [one.label.lower() for one in context.game.switches if one.name in names]
    words = (
        f"switching {'on' if on else 'off'} {'advanced scoring' if labels[1:] else listed(map(repr, labels or names))}"
    )
    context.do(words, *(Switched(name, on) for name in names))


def rules_button(context: PageContext) -> Html:
    scoring = context.game.scoring(context.play.rules).partition(" ")[0].lower()
    return button("", show_view(RULES), icon("rules"), f"Rules: {scoring}" if scoring else "Rules")


def rules_view(context: PageContext) -> Html:
    game, rules = context.game, context.play.rules
    on = rules >= game.advanced
    card = (
        tag("div", "rule", picture, tag("div", "", tag("h3", "", icon(line), line.capitalize()), tag("p", "", rule)))
        for line, picture, rule in game_page(context).scoring_card(context)
    )
    advanced = switch(
        "Advanced scoring", f"Now: {game.scoring(rules).lower()}", on, flip(sorted(game.advanced), not on)
    )
    return view(
        context,
        f"How {game.title} is scored",
        advanced if game.advanced else None,
        tag("div", "scoring-card", card),
        hint("The highest total wins, and a tie is shared."),
        tag("h2", "", "Each advanced line, and house rules" if game.advanced else "House rules"),
        (
            switch(one.label, one.help, one.name in rules, flip([one.name], one.name not in rules))
            for one in game.switches
        ),
    )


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
    """A reminder, since house rules are remembered from game to game."""
    on = [one.label.lower() for one in context.game.switches if not one.advanced and one.name in context.play.rules]
    return tag("div", "", hint(f"House rules in play: {listed(on)}.") if on else None)
