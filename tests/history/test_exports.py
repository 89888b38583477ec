import csv
import io
import json
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import unquote

from scorer.history import History, Score, Summary, play_link, to_bgsplay, to_csv, to_json

SCORES = (
    Score("Zoë & Co", {"seed": 9, "sprout": 1}, 10, True, own=("seed",)),
    Score("Green", {"seed": 2, "sprout": 2}, 4, False, named=False),
)
GAME = Summary("0cb27b1b1900", "dandelions", datetime(2026, 6, 1, 12, tzinfo=UTC), SCORES, place="=Home", note="Rain")


def test_csv_keeps_its_columns_and_adds_a_local_time_after_them():
    head, first, second = csv.reader(io.StringIO(to_csv([GAME]).decode("utf-8-sig")))
    assert head[:10] == ["id", "played", "game", "rules", "sample", "player", "total", "won", "seed", "sprout"]
    row = dict(zip(head, first, strict=True))
    assert row["played"] == "2026-06-01T12:00:00+00:00"
    assert datetime.strptime(row["local_time"], "%Y-%m-%d %H:%M:%S").astimezone() == GAME.played
    assert (row["place"], row["own_counts"], second[head.index("named")]) == ("'=Home", "seed", "0")


def test_json_marks_an_own_count(tmp_path):
    assert json.loads(to_json([GAME], History(tmp_path)))["games"][0]["players"][0]["overridden"] == ["seed"]


def test_the_link_holds_all_that_the_app_insists_on():
    address, _, data = play_link(GAME).partition("?data=")
    play = json.loads(unquote(data))
    assert address == "https://app.bgstatsapp.com/createPlay.html" and "&" not in data
    assert (play["playDate"], play["comments"]) == (
        "2026-06-01 12:00:00",
        "Rain\nZoë & Co 10: seed 9 (own count), sprout 1\nGreen 4: seed 2, sprout 2",
    )
    assert play["game"].items() >= {"bggId": 347883, "highestWins": True, "noPoints": False}.items()
    assert [(one["name"], one["rank"], one["winner"], one["startPlayer"]) for one in play["players"]] == [
        ("Zoë & Co", 1, True, False),
        ("Anonymous player", 2, False, False),
    ]


def test_a_play_file_lists_each_person_once_and_only_finished_plays():
    again = replace(GAME, id="1", scores=(replace(SCORES[0], player="zoë&co"), SCORES[1]))
    saved = json.loads(to_bgsplay([GAME, again, replace(GAME, unfinished="open"), replace(GAME, sample=True)]))
    assert [len(saved[part]) for part in ("plays", "players", "locations", "games")] == [2, 2, 1, 1]
    names = {one["id"]: one["name"] for one in saved["players"]}
    assert [(names[one["playerRefId"]], one["score"]) for one in saved["plays"][1]["playerScores"]] == [
        ("Zoë & Co", "10"),
        ("Anonymous player", "4"),
    ]
    assert json.loads(to_bgsplay([GAME]))["plays"][0]["uuid"] == saved["plays"][0]["uuid"] != saved["plays"][1]["uuid"]


def test_a_play_file_refers_to_a_place_and_an_owner_and_shares_the_links_id():
    game = replace(GAME, place="", scores=SCORES[::-1])
    saved, link = json.loads(to_bgsplay([game])), json.loads(unquote(play_link(game).partition("=")[2]))
    [play], [place] = saved["plays"], saved["locations"]
    assert (play["locationRefId"], play["expansionPlays"], play["uuid"]) == (place["id"], [], link["sourcePlayId"])
    assert [one["name"] for one in saved["players"] if one["id"] == saved["userInfo"]["meRefId"]] == ["Zoë & Co"]


def test_the_start_player_and_the_length_are_handed_over_and_the_unnamed_are_told_apart():
    scores = replace(SCORES[1], started=True), replace(SCORES[1], player="Yellow")
    game = replace(GAME, scores=scores, minutes=25)
    link, [filed] = json.loads(unquote(play_link(game).partition("=")[2])), json.loads(to_bgsplay([game]))["plays"]
    for play, players, id in ((link, "players", "sourcePlayerId"), (filed, "playerScores", "playerRefId")):
        assert (play["durationMin"], [one["startPlayer"] for one in play[players]]) == (25, [True, False])
        assert len({one[id] for one in play[players]}) == 2
