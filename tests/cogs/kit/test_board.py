"""The pinned board, and the picture."""

import asyncio
import io
import threading

import discord
import pytest
from PIL import Image

from bot.client import PERMISSIONS
from cogs.kit.drawing import lettering, painter
from cogs.kit.present.registry import presenter_for
from cogs.kit.runtime.channel_permissions import ChannelPermissions
from cogs.kit.runtime.pinned_board import BoardRequest
from data.errors import StoreError
from data.log.entry import Entry
from data.workers.offload import LARGE
from engine.registry import GAMES
from tests.support.random_play import set_up
from tests.support.waiting import until


def edits(room):
    board = f"/messages/{room.board.id}"
    return sum(request.method == "PATCH" and request.path.endswith(board) for request in room.env.http_requests)


async def test_the_board_is_pinned_keeps_current_and_skips_unchanged_edits(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "adjust", stat="shards", to=4)
    assert room.board.message.pinned
    assert "**Hanna** 💎 **4**" in room.board.text
    before = edits(room)
    await room.slash("Hanna", "table set", setting="dice", value="real")
    assert edits(room) == before == 1
    assert "Erupt A" in (await room.tap("Hanna", "Show the controls", room.board)).labels


async def test_a_deleted_board_is_posted_again_even_after_a_restart(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    old = room.board
    await room.simulator.member("Mod", discord.Permissions(manage_messages=True)).delete(old.message)
    await room.simulator.restart()
    await room.slash("Hanna", "round")
    assert (room.board.id != old.id, room.board.message.pinned) == (True, True)


@pytest.mark.parametrize(
    ("denied", "named", "boards"), [("pin_messages", "Pin Messages", 1), ("send_messages", "Send Messages", 0)]
)
async def test_a_missing_permission_is_named_once_and_the_game_goes_on(room, denied, named, boards):
    deny = {room.simulator.bot.user: discord.PermissionOverwrite(**{denied: False})}
    room.channel = room.simulator.guild.create_text_channel("locked", overwrites=deny)
    said = [(await room.slash("Hanna", "erupt", deposit="A")).text]
    await room.simulator.restart()
    said += [(await room.slash("Hanna", "erupt", deposit=name)).text for name in "BC"]
    assert [f"**{named}**" in text for text in said] == [True, False, False]
    assert ((await room.table()).eruptions, sum(card.is_board for card in room.cards())) == (3, boards)
    assert getattr(PERMISSIONS, denied), "the invite asks for it"


@pytest.mark.parametrize("sort", ["thread", "forum post"])
async def test_a_thread_holds_its_own_table_and_goes_with_its_parent(room, sort):
    guild, backend = room.simulator.guild, room.env.backend
    parent = guild.create_forum_channel("games") if sort == "forum post" else room.channel
    backend.create_thread(parent.id, "ours", room.member("Hanna").id)
    await room.env.settle()
    [room.channel] = parent.threads
    await room.slash("Hanna", "erupt", deposit="A")
    assert room.board.message.pinned
    assert (await room.services.store.head(parent.id)).table is None
    backend.delete_channel(parent.id)
    await room.env.settle()
    assert await room.table() is None


@pytest.mark.parametrize("game", GAMES)
async def test_table_show_has_a_picture_with_alt_text_drawn_off_the_event_loop(room, game, monkeypatch):
    threads, draw = [], painter.draw
    monkeypatch.setattr(
        painter, "draw", lambda picture, language: threads.append(threading.current_thread()) or draw(picture)
    )
    await room.slash("Hanna", "table new", game=game)
    shown = await room.slash("Hanna", "table show")
    assert Image.open(io.BytesIO(await shown.file())).width == 720
    assert "board" in shown.cards[0].message.attachments[0].description
    assert threads[0] is not threading.main_thread()


@pytest.mark.parametrize("game", GAMES)
def test_the_picture_has_a_row_for_every_piece_and_foe(game):
    table = set_up(game, 0).table
    labels = {row.label.partition(" (")[0] for row in presenter_for(game).picture(table).rows}
    assert {thing.name for thing in table.things() if thing.noun not in ("player", "deposit")} <= labels


@pytest.mark.parametrize("name", ["Zoë Łukasz", "Рыцарь", "Ιππότης", "碎片骑士", "かけらの騎士", "파편 기사"])
def test_bundled_scripts_are_drawn_as_they_are(name):
    assert lettering.drawable(name) == name


@pytest.mark.parametrize("name", ["योद्धा", "อัศวิน", "ፈረሰኛ", "🐉", "\U00100000"])
def test_other_scripts_are_romanised_rather_than_drawn_as_boxes(name):
    assert lettering.drawable(name).isascii()
    assert lettering.drawable(name)


async def test_a_board_that_could_not_be_recorded_is_not_posted_twice(room, monkeypatch):
    async def fail(*_):
        raise StoreError("down")

    with monkeypatch.context() as patch:
        patch.setattr(room.services.store, "save_board", fail)
        await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "round")
    assert (await room.services.store.board(room.channel.id)).message == room.board.id


async def test_a_board_over_an_hour_old_is_edited_at_most_three_times_in_six_seconds(room, monkeypatch):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.env.advance_time(3_700)
    times, edit, board = [], discord.PartialMessage.edit, room.board.id

    def timed(message, **fields):
        if message.id == board:
            times.append(asyncio.get_running_loop().time())
        return edit(message, **fields)

    monkeypatch.setattr(discord.PartialMessage, "edit", timed)
    for shards in (1, 2):
        await room.slash("Hanna", "adjust", stat="shards", to=shards)
    await room.env.advance_time(10)
    assert times[1] - times[0] >= 2
    assert "💎 **2**" in room.board.text


async def test_an_edit_that_is_held_up_is_sent_again_without_another_action(room, monkeypatch):
    async def hang_up(*_, **__):
        raise TimeoutError

    await room.slash("Hanna", "table new", game="rivenstone")
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessage, "edit", hang_up)
        patch.setattr("cogs.kit.runtime.pinned_board._RETRY_SECONDS", 600)
        await room.slash("Hanna", "adjust", stat="shards", to=4)
    assert "💎 **0**" in room.board.text
    await room.env.advance_time(601)
    assert "💎 **4**" in room.board.text


async def test_boards_that_may_be_large_are_drawn_one_at_a_time_and_hold_up_no_small_one(room, monkeypatch):
    store, boards = room.services.store, room.services.boards
    heads = {1: None, 2: Entry(size=LARGE + 1), 3: Entry(size=LARGE)}
    begun, go_on = [], asyncio.Event()

    async def held_head(channel):
        begun.append(channel)
        await go_on.wait()
        raise StoreError

    monkeypatch.setattr(store, "cached", heads.get)
    monkeypatch.setattr(store, "head", held_head)
    request = BoardRequest(ChannelPermissions(), None)
    drawings = asyncio.gather(*(boards._redraw(channel, request) for channel in heads), return_exceptions=True)
    await until(lambda: 3 in begun)
    assert begun == [1, 3]
    go_on.set()
    await drawings
    assert begun == [1, 3, 2]
