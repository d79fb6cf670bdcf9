import csv
import io
import itertools
import random
import re
from collections import Counter

import pytest

from cogs.kit.drawing import painter
from engine._league.season import MOST_PLAYERS
from tests.support.pseudo import PSEUDO, English


async def start(room, *players, game="rivenstone", name="Winter"):
    [card] = (await room.slash("Manager", "league start", name=name, game=game)).cards
    for player in players:
        await room.tap(player, "Join the league", card)
    return card


async def standings(room, **options):
    content = await (await room.slash("Eve", "league standings", format="csv", **options)).file()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def points(room, **options):
    return {row["player"]: int(row["points"]) for row in await standings(room, **options) if row["played"] != "0"}


async def sit(room, first, second, game="rivenstone"):
    await room.slash(first, "table new", game=game)
    return await room.slash(second, "table join")


async def play(room, first, second, winner, game="rivenstone"):
    """Return the last card, which for a league game is the one to confirm."""
    await sit(room, first, second, game)
    await room.slash(first, "turn")
    return (await room.slash(first, "table end", winner=winner)).cards[-1]


async def test_a_season_of_six_over_several_channels_equals_a_tally_kept_apart(room):
    players = ["Ada", "Ben", "Cy", "Dee", "Eli", "=Fay"]
    await start(room, *players)
    channels = [room.simulator.channel(f"table-{number}") for number in range(3)]
    chance, games = random.Random(4), []
    for number, (first, second) in enumerate(itertools.combinations(players, 2)):
        room.channel = channels[number % 3]
        winner = chance.choice([first, second, "draw"])
        confirmer = first if winner == second else second
        if number % 5 == 0:
            # Both play on the first one's tablet.
            await room.slash(first, "table new", game="rivenstone")
            await room.slash(first, "table seat", member=room.member(second))
        elif number % 5 == 1:
            await room.slash("Manager", "table seat", member=room.member(first))
            await room.tap("Manager", "Rivenstone")
            await room.slash("Manager", "table seat", member=room.member(second))
        else:
            await sit(room, first, second)
        await room.slash(first, "erupt", deposit="A")
        card = (await room.slash(first, "table end", winner=winner)).cards[-1]
        if number == 7:
            await room.simulator.restart()
        if number == 3:
            assert "disputes this" in (await room.tap(confirmer, "Dispute it", card)).text
            await room.tap("Manager", "Correct or void")
            assert "takes the place of" in (await room.tap("Manager", f"Record a win for {confirmer}")).text
            winner = confirmer
        else:
            assert "and counts" in (await room.tap("Manager" if number == 9 else confirmer, "Confirm", card)).text
        games.append((first, second, winner))
    assert "Confirm the result" not in (await play(room, "Ada", "Ben", "Ben")).labels

    def tally(among):
        score = Counter()
        for first, second, winner in games:
            if {first, second} <= among:
                score.update({first: 1, second: 1} if winner == "draw" else {winner: 3})
        return score

    total = tally(set(players))
    merit = {
        each: (total[each], tally({other for other in players if total[other] == total[each]})[each])
        for each in players
    }
    expected = set()
    for player in players:
        own = [winner for *pair, winner in games if player in pair]
        rank = 1 + sum(other > merit[player] for other in merit.values())
        won, drawn = own.count(player), own.count("draw")
        expected.add((rank, player.replace("=", "'="), 5, won, drawn, 5 - won - drawn, total[player]))
    rows = await standings(room)
    assert list(rows[0]) == ["rank", "player", "played", "won", "drawn", "lost", "points"]
    assert {tuple(int(cell) if cell.isdigit() else cell for cell in row.values()) for row in rows} == expected
    [champion] = [each for each in players if merit[each] == max(merit.values())]
    assert f"**{champion}** is the champion" in (await room.slash("Manager", "league end")).text


async def test_the_card_has_join_the_standings_a_picture_and_who_is_still_to_play_and_keeps_its_buttons(room):
    await start(room, "Ada", "Ben", "Cy")
    await room.slash("Manager", "league result", winner="Cy", loser=f"<@{room.member('Ada').id}>")
    [card] = (await room.slash("Eve", "league standings")).cards
    assert "`1` **Cy** · 3 points · 1 won\n-# Still to play: Ben" in card.text
    assert not card.private and card.message.attachments[0].filename == "standings.png"
    await play(room, "Ada", "Ben", "Ada")
    assert "**Dee** has joined" in (await room.tap("Dee", "Join the league", card)).text
    assert "already" in (await room.tap("Dee", "Join the league", card)).text


@pytest.mark.parametrize(
    ("winner", "confirmer", "other"), [("Ada", "Ben", "Ada"), ("Ben", "Ada", "Ben"), ("draw", "Ben", "Ada")]
)
async def test_only_the_loser_or_in_a_draw_the_other_confirms_or_disputes(room, winner, confirmer, other):
    await start(room, "Ada", "Ben", "Cy")
    card = await play(room, "Ada", "Ben", winner)
    for who, label in itertools.product((other, "Cy"), ("Confirm", "Dispute")):
        refusal = await room.tap(who, label, card)
        assert refusal.private and f"for {confirmer} to answer" in refusal.text
    await room.tap(confirmer, "Dispute", card)
    assert await points(room) == {}
    await room.tap(confirmer, "Confirm", card)
    assert sum((await points(room)).values()) == (2 if winner == "draw" else 3)


async def test_a_result_is_confirmed_from_the_leagues_card_in_another_channel(room):
    await start(room, "Ada", "Ben")
    await play(room, "Ada", "Ben", "Ada")
    room.move()
    assert "1 result is not confirmed" in (await room.slash("Ben", "league standings")).text
    assert "No result is waiting" in (await room.tap("Ada", "Confirm a result")).text
    await room.tap("Ben", "Confirm a result")
    assert not (await room.tap("Ben", "Confirm the result")).private
    assert await points(room) == {"Ada": 3, "Ben": 0}


async def test_undoing_an_ending_takes_its_result_back_until_the_league_has_ended(room):
    await start(room, "Ada", "Ben")
    await room.tap("Ben", "Confirm", await play(room, "Ada", "Ben", "Ada"))
    await room.slash("Ada", "undo")
    assert await points(room) == {}
    await room.slash("Ada", "redo")
    await room.slash("Manager", "league end")
    await room.slash("Ada", "undo")
    assert await points(room) == {"Ada": 3, "Ben": 0}
    await room.refused("Cy", "league join", "has ended")
    await room.refused("Manager", "league result", "has ended", winner="Ben", loser="Ada")


async def test_a_loser_cannot_name_themselves_the_winner_afterwards(room):
    await start(room, "Ada", "Ben")
    await room.tap("Ben", "Confirm", await play(room, "Ada", "Ben", "Ada"))
    card = (await room.slash("Ben", "table end", winner="Ben")).cards[-1]
    assert await points(room) == {"Ada": 3, "Ben": 0}
    await room.tap("Ada", "Confirm", card)
    assert await points(room) == {"Ada": 0, "Ben": 3}


async def test_a_manager_voids_a_result_in_public_and_no_redo_brings_it_back(room):
    await start(room, "Ada", "Ben")
    await room.tap("Ben", "Confirm", await play(room, "Ada", "Ben", "Ada"))
    await room.slash("Manager", "league standings")
    for label in ("^Ada", "Enter, correct or void", "^Ben"):
        await room.tap("Manager", label)
    voided = await room.tap("Manager", "Void")
    assert not voided.private and "Manager voided a result\n> Ada beat Ben" in voided.text
    await room.slash("Ada", "undo")
    await room.slash("Ada", "redo")
    assert await points(room) == {}
    await room.tap("Ada", "Confirm", await play(room, "Ada", "Ben", "Ben"))
    assert await points(room) == {"Ada": 0, "Ben": 3}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"winner": "Ada", "loser": "ada"}, "same player twice"),
        ({"winner": "Ada", "loser": "Eve"}, "no player in Winter"),
    ],
)
async def test_a_result_is_entered_only_between_two_who_have_joined(room, options, reason):
    await start(room, "Ada", "Ben")
    assert await room.suggestions("Manager", "league result", "winner") == ["Ada", "Ben"]
    await room.refused("Manager", "league result", reason, **options)
    assert await points(room) == {}


async def test_a_league_game_asks_and_a_friendly_does_not(room):
    await start(room, "Ada", "Ben")
    assert "counts for Winter" in (await sit(room, "Ada", "Ben")).text
    await room.slash("Ben", "roster add", text="Scout: follower, ingenuity 1")
    for command, options in [
        ("adjust", {"stat": "shards", "target": "Ben", "to": 9}),
        ("adjust", {"stat": "damage", "target": "Scout", "by": 1}),
        ("counter", {"name": "VP", "target": "Ben"}),
        ("roster remove", {"name": "Scout"}),
    ]:
        before = await room.table()
        assert "Ada asks for this" in (await room.slash("Ada", command, **options)).text
        assert await room.table() == before
        await room.tap("Ben", "Allow it")
        assert await room.table() != before
    assert "asks" not in (await room.slash("Ada", "adjust", stat="shards", to=2)).text
    await room.tap("Ben", "Confirm", (await room.slash("Ada", "table end", winner="Ada")).cards[-1])
    assert "does not count for Winter" in (await room.slash("Ada", "table rematch")).text
    assert (await room.table()).settings.undo == "free"
    assert "counts for" not in (await sit(room, "Ada", "Cy")).text
    assert (await room.table()).settings.undo == "free"


async def test_a_game_with_a_third_side_a_guest_or_other_rules_is_not_the_leagues(room):
    await start(room, "Ada", "Ben", game="fantos")
    assert not (await play(room, "Ada", "Ben", "Ada")).find("Confirm")
    await sit(room, "Ada", "Ben", "fantos")
    await room.slash("Ada", "turn")
    await room.slash("Ada", "table join", name="Gus")
    assert "would not count" in (await room.tap("Ben", "Allow it")).text
    assert (await room.table()).settings.undo == "ask"
    assert "Confirm the result" not in (await room.slash("Ada", "table end", winner="Ada")).labels


async def test_a_bystander_takes_no_seat_by_a_stray_tap_and_one_who_joins_and_goes_spoils_nothing(room):
    await start(room, "Ada", "Ben", game="fantos")
    await sit(room, "Ada", "Ben", "fantos")
    await room.slash("Ada", "turn")
    await room.refused("Zed", "turn", "league game for two")
    await room.slash("Zed", "table join")
    await room.slash("Zed", "turn")
    await room.slash("Manager", "table leave", name="Zed")
    await room.tap("Ben", "Confirm", (await room.slash("Ada", "table end", winner="Ada")).cards[-1])
    assert await points(room) == {"Ada": 3, "Ben": 0}


async def test_a_player_alone_cannot_get_out_of_a_league_game_that_is_under_way(room):
    await start(room, "Ada", "Ben")
    await sit(room, "Ada", "Ben")
    save = await (await room.slash("Ada", "table export")).file()
    await room.slash("Ben", "erupt", deposit="A")
    before = await room.table()
    await room.refused("Ada", "table import", "under way", file=("save.json", save))
    for command, options in [("table leave", {"name": "Ben"}), ("table new", {"game": "riven"})]:
        assert "Ada asks for this" in (await room.slash("Ada", command, **options)).text
    await room.slash("Ada", "league standings")
    await room.tap("Ada", "^Ada")
    assert "middle of a league game" in (await room.tap("Ada", "Leave the league")).text
    assert await room.table() == before
    await room.slash("Ben", "table leave")
    assert "Ada asks for this" in (await room.slash("Ada", "table set", setting="undo", value="free")).text


async def test_a_loser_who_conceded_cannot_undo_that_alone(room):
    await start(room, "Ada", "Ben")
    await room.tap("Ada", "Confirm", await play(room, "Ada", "Ben", "Ben"))
    await room.slash("Ada", "table rematch")
    await room.slash("Ada", "undo")
    assert "Ada asks to undo" in (await room.slash("Ada", "undo")).text
    assert await points(room) == {"Ada": 0, "Ben": 3}
    assert "takes its result out of Winter" in (await room.tap("Ben", "Allow the undo")).text
    assert await points(room) == {}


async def test_an_old_confirm_button_does_not_contradict_a_manager(room):
    await start(room, "Ada", "Ben")
    card = await play(room, "Ada", "Ben", "Ada")
    await room.slash("Manager", "league result", winner="Ben", loser="Ada")
    assert (await room.tap("Ben", "Confirm", card)).private
    assert await points(room) == {"Ada": 0, "Ben": 3}


async def test_ending_a_league_asks_first_while_a_result_waits(room):
    await start(room, "Ada", "Ben")
    await play(room, "Ada", "Ben", "Ada")
    assert (await room.slash("Manager", "league end")).private
    assert "It has ended" in (await room.tap("Manager", "End it anyway")).text


async def test_a_manager_nudges_a_league_player_who_has_not_turned_up(room):
    await start(room, "Ada", "Ben")
    await room.slash("Manager", "table seat", member=room.member("Ada"))
    await room.tap("Manager", "Rivenstone")
    await room.slash("Manager", "table seat", member=room.member("Ben"))
    await room.slash("Manager", "table list")
    assert "I have nudged them" in (await room.tap("Manager", "Ada")).text


async def test_with_several_leagues_the_name_is_asked_for_and_a_plain_table_goes_by_its_own(room):
    await start(room, "Ada", "Ben", game="plain", name="Chess Cup")
    await start(room, "Ada", game="plain", name="Go Cup")
    assert "Which league?" in (await room.slash("Ben", "league join")).text
    assert "**Ben** joins Go Cup" in (await room.tap("Ben", "Go Cup")).text
    assert "counts for Chess Cup." in (await sit(room, "Ada", "Ben", "plain")).text
    assert "counts for Go Cup." in (await room.slash("Ada", "table set", setting="name", value="go")).text
    await room.slash("Ada", "turn")
    await room.tap("Ben", "Confirm", (await room.slash("Ada", "table end", winner="Ada")).cards[-1])
    assert (await points(room, name="Go"), await points(room, name="Chess")) == ({"Ada": 3, "Ben": 0}, {})


async def test_a_league_is_started_left_ended_reopened_and_deleted_by_taps(room):
    await room.slash("Manager", "table record")
    await room.tap("Manager", "See the leagues")
    await room.fill("Manager", await room.tap("Manager", "Start a league"), "Spring")
    [card] = (await room.tap("Manager", "RIVEN")).cards
    await room.tap("Ada", "Join the league", card)
    await room.tap("Ada", "^Ada")
    assert "**Ada** leaves Spring" in (await room.tap("Ada", "Leave the league")).text
    for label, said in [
        ("End the league", "It has ended"),
        ("Reopen", "Reopened by"),
        ("Delete it", "cannot be undone"),
    ]:
        await room.tap("Manager", "Organise", card)
        assert said in (await room.tap("Manager", label)).text
    assert "has deleted Spring" in (await room.tap("Manager", "Delete the league")).text
    assert "has been deleted" in (await room.tap("Ada", "Join the league", card)).text


async def test_a_league_outlasts_its_channels_and_a_forgotten_player_leaves_their_opponents_points(room):
    await start(room, "Ada", "Ben", "Cy", "Dee")
    await room.tap("Ben", "Confirm", await play(room, "Ada", "Ben", "Ada"))
    await play(room, "Ada", "Cy", "Ada")
    await room.slash("Manager", "table forget")
    await room.tap("Manager", "Delete it all")
    for who in ("Ben", "Dee"):
        await room.slash(who, "forget-me")
        await room.tap(who, "Delete")
    assert [(row["player"], row["points"]) for row in await standings(room)] == [
        ("Ada", "3"),
        ("Former player", "0"),
        ("Cy", "0"),
    ]
    shown = (await room.slash("Ada", "league standings")).text
    assert "not confirmed" not in shown and "Still to play: Cy\n" in shown


@pytest.mark.long
async def test_a_full_league_fits_discord_and_every_player_can_be_reached(room):
    names = [f"Player {number:03} {'W' * 20}" for number in range(MOST_PLAYERS)]
    await start(room)
    for name in names:
        await room.slash(name, "league join")
    await room.refused("Ada", "league join", "is full")
    await room.slash("Manager", "league result", winner=names[-1], loser=names[0])
    text = await room.all_pages("Eve", await room.slash("Eve", "league standings"))
    assert all(f"**{name}**" in text for name in names)
    await room.slash("Eve", "league standings")
    await room.tap("Eve", "76 more")
    await room.tap("Eve", "Show later choices")
    assert "3 points" in (await room.tap("Eve", names[-1])).text


async def test_no_english_reaches_a_leagues_cards(room, monkeypatch):
    drawn = []
    draw = painter.draw_ranking
    monkeypatch.setattr(painter, "draw_ranking", lambda each: drawn.append(each) or draw(each))
    room.services.languages.english = PSEUDO
    await room.slash("Manager", "league start", name="Zog", game="rivenstone")
    for who in ("Hanna", "Nate", "Passerby"):
        await room.slash(who, "league join")
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "table seat", member=room.member("Nate"))
    await room.slash("Hanna", "erupt", deposit="A")
    await room.slash("Hanna", "undo")
    await room.slash("Manager", "table list")
    await room.slash("Hanna", "table end", winner="Hanna")
    await room.slash("Manager", "league result", winner="Nate", loser="Passerby", draw=True)
    await room.slash("Manager", "league standings")
    chance = random.Random(1)
    for _ in range(60):
        who = chance.choice(["Manager", "Manager", "Nate"])
        card = chance.choice([each for each in room.cards(who) if each.labels and "Zog" in each.text])
        await room.press(who, card, *card.find(re.escape(chance.choice(card.labels))))
    english = English()
    english.learn(await room.table())
    english._phrases.add(room.channel.name)
    said = [text for card in (*room.cards("Manager"), *room.cards("Nate")) for text in (card.text, *card.labels)]
    assert english.found_in([*said, *drawn[0].headings, drawn[0].alt]) == {}
