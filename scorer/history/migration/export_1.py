"""Export 1 held each game's figures and no log, so its games come in as score pads with those points."""

from dataclasses import replace

from scorer.games import GAMES
from scorer.history.records import Summary
from scorer.history.saved import to_record
from scorer.play import Play
from scorer.play.actions import Action, Counted, Named, Noted, PadSized
from scorer.play.log import NOBODY


def state_of(game: Summary) -> str:
    actions: list[Action] = [Noted("played", game.played.isoformat()), PadSized(len(game.scores))]
    actions += [
        Noted("place", game.place),
        Noted("note", game.note),
        *([Noted("sample", "yes")] if game.sample else []),
    ]
    for key, score in enumerate(game.scores, 1):
        actions += [
            Named(str(key), score.player if score.named else ""),
            *(Counted(str(key), *one) for one in score.lines.items()),
        ]
    return to_record(replace(Play.of(GAMES[game.game], game.rules), id=game.id).after(*actions, by=NOBODY)).state
