"""Reading what the bot sent, and holding it to Discord's limits and its clients' habits."""

import re

from tests.support.wire import components_of

ELEMENT = re.compile(r"`[^`]+`|\*\*.+?\*\*|\*.+?\*|<[@#t/:][^>]*>|^#+ |[\U0001f300-\U0001faff\u2600-\u27bf]", re.M)


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def parts_of(components):
    return list(components_of({"components": components}))


def text_of(components):
    return "\n".join(part["content"] for part in parts_of(components) if "content" in part)


def items_of(components):
    return [part for part in parts_of(components) if "custom_id" in part]


def is_of_members(item):
    return item["type"] == 5


def labels_of(components):
    return [label_of(entry) for item in items_of(components) for entry in item.get("options", [item])]


def label_of(entry):
    """A button's label, or a menu entry's with the line under it."""
    return " · ".join(filter(None, (entry.get("label") or entry["placeholder"], entry.get("description"))))


def controls_of(components):
    """Each button's label and each menu's title."""
    return [item.get("label") or item["placeholder"] for item in items_of(components)]


def height_of(components):
    """At 390 px: 42 characters to a 19 px line of text, and 40 px for each line of controls."""
    pixels = 50 + 19 * sum(len(line) // 42 + 1 for line in re.sub(r"[*`>#]", "", text_of(components)).splitlines())
    for row in (part for part in parts_of(components) if part["type"] == 1):
        used = 322
        for width in (len(each["label"]) * 7 + 32 if "label" in each else 322 for each in row["components"]):
            pixels, used = (pixels + 40, width) if used + width > 322 else (pixels, used + width)
    return pixels


def bytes_of(components):
    parts = [each for part in parts_of(components) for each in (part, *part.get("options", []), *part.get("items", []))]
    keys = ("content", "label", "description", "placeholder", "value", "custom_id")
    return sum(len((part.get(key) or "").encode()) for part in parts for key in keys)


def assert_fits_discord(components):
    parts = parts_of(components)
    assert len(parts) <= 40
    assert 0 < units(text_of(components)) <= 4000
    assert bytes_of(components) <= 9_000
    assert all(part["content"].strip() for part in parts if "content" in part)
    assert len(ELEMENT.findall(text_of(components))) <= 150
    assert all(1 <= len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    ids = [item["custom_id"] for item in items_of(components)]
    assert len(ids) == len(set(ids))
    for item in items_of(components):
        assert units(item["custom_id"]) <= 100
        if "options" not in item:
            assert 0 < units(label_of(item)) <= 38
            continue
        values = [option["value"] for option in item["options"]]
        assert 1 <= len(set(values)) == len(values) <= 25
        assert units(item["placeholder"]) <= 150
        assert item["max_values"] <= len(values)
        assert all(
            units(option.get(part)) <= 100 for option in item["options"] for part in ("label", "value", "description")
        )
