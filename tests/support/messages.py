"""Reading what the bot sent, and holding it to Discord's limits."""


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def text_of(embeds):
    return "\n".join(
        part for embed in embeds for part in (embed.get("description"), embed.get("footer", {}).get("text")) if part
    )


def items_of(rows):
    return [item for row in rows for item in row["components"]]


def labels_of(rows):
    return [entry["label"] for item in items_of(rows) for entry in item.get("options", [item])]


def assert_fits_discord(embeds, rows):
    assert embeds
    assert all(0 < units(embed["description"]) <= 4096 for embed in embeds)
    assert units(text_of(embeds)) <= 6000
    assert len(rows) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    ids = [item["custom_id"] for item in items_of(rows)]
    assert len(ids) == len(set(ids))
    for item in items_of(rows):
        assert units(item["custom_id"]) <= 100
        if "options" not in item:
            assert 0 < units(item["label"]) <= 80
            continue
        values = [option["value"] for option in item["options"]]
        assert 1 <= len(set(values)) == len(values) <= 25
        assert units(item["placeholder"]) <= 150
        assert item["max_values"] <= len(values)
        assert all(
            units(option.get(part)) <= 100 for option in item["options"] for part in ("label", "value", "description")
        )
