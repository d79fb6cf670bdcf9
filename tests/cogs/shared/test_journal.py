from markdown_it import MarkdownIt

from cogs.shared import journal

MARKUP = ["<b>x</b> &lt; $a$", "[a](http://b.c) ![d](e)", "# 1. `x` *y* __z__", "www.example.com | a \\", "-# > ~~s~~"]


async def exported(room, who):
    return (await (await room.slash(who, "table export", format="md")).file()).decode()


async def test_the_journal_tells_this_game_oldest_first_without_what_was_undone(room):
    await room.slash("Hanna", "hire", name="Of an earlier game", harvest=1, war=1, cost=0)
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    await room.slash("Hanna", "erupt", deposit="B")
    await room.slash("Hanna", "undo")
    await room.slash("Hanna", "round")
    for _ in range(60):
        await room.slash("Hanna", "counter", name="VP")
    await room.slash("Nate", "erupt", deposit="C", rolled="far 1")
    await room.slash("Nate", "table end", winner="Nate")
    text = await exported(room, "Hanna")
    told = [
        "# Rivenstone",
        "A new game",
        "Deposit A erupts",
        "(entered)",
        "## Round 2",
        "VP **60**",
        "Deposit C",
        "At the end",
    ]
    positions = [text.index(each) for each in told]
    assert positions == sorted(positions)
    assert not any(each in text for each in ("earlier game", "Deposit B", "-# ", "no longer kept"))


async def test_users_text_stays_text_for_a_markdown_reader(room):
    await room.slash("Sol", "table new", game="riven")
    for name in MARKUP:
        await room.slash("Sol", "activate", dice=1, model=name, mettle=3, rolled="6")
        await room.slash("Sol", "counter", name=name, target=name)
        await room.slash("Sol", "condition", target=name, name=name)
        await room.slash("Sol", "oracle", question=name)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(await exported(room, "Sol"))
    inline = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in inline} <= {
        "text",
        "strong_open",
        "strong_close",
        "em_open",
        "em_close",
        "code_inline",
    }
    assert not {token.type for token in tokens} & {"html_block", "blockquote_open", "table_open", "ordered_list_open"}
    read = "".join(part.content for part in inline if part.type == "text")
    assert all(read.count(name) >= 6 for name in MARKUP)


async def test_only_the_gms_journal_has_the_hidden_numbers(room):
    await room.slash("Gwen", "table new", game="riftwalker")
    await room.slash("Gwen", "table set", setting="foe-stats", value="hidden")
    await room.slash("Gwen", "foe add", name="Cultist", stats="E 4321 W 4321")
    await room.slash("Gwen", "foe damage", foe="Cultist", stat="will", amount=1)
    assert ["432" in await exported(room, who) for who in ("Gwen", "Pat")] == [True, False]


async def test_a_journal_past_the_size_of_a_file_keeps_the_latest_steps_and_says_so(room, monkeypatch):
    monkeypatch.setattr(journal, "FILE_BYTES", 4_600)
    await room.slash("Ada", "table new", game="fantos")
    for _ in range(20):
        await room.slash("Ada", "counter", name="VP")
    text = await exported(room, "Ada")
    assert ("did not fit" in text, "VP **20**" in text, "VP **1**" in text) == (True, True, False)
