import unicodedata

from engine.base.text import tidy


def test_only_words_short_enough_to_be_quick_are_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    stacked = "a" + "\u0301\u0316" * 5_000
    assert tidy(f"Zoe\u0308  {stacked} " * 2) == f"Zoë {stacked} Zoë {stacked}"
    assert lengths == [4, 4]
