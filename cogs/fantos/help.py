"""Fantos's rules, for /help."""

TOPICS = {
    "Turn": "A Citadel starts its turn by refilling its hand and untasking its Legacies. It may then take one action: "
    "Harvest, War or Tribute.\n-# Our ruling: acting out of turn starts your turn, and a card may allow another.",
    "Tasking": "A tasked Legacy stays tasked until its Citadel's next turn, so it cannot defend.",
    "Harvest": "Task one or more Legacies. Add their Harvest stats, one Shard Die for each, and any Laborers, then "
    "take that many shards from the Trove. A Harvest brings a Trial into play.\n"
    "-# Our ruling: it banks at once, and takes Laborers or Cancel until the next action.",
    "Laborers": "Laborers from your hand change a score until it is final. Tap **Laborer +1**, or give `bonus`.\n"
    "-# Our ruling: in a War, a Laborer helps the side of whoever plays it.",
    "War": "War is against the Citadel on your left, the next seat. Each side scores its tasked Legacies' War stats, "
    "one Shard Die for each, and Laborers. With no defender, a Citadel scores one die and no Laborers.\n"
    "-# We found no rule for the spoils, so I show the gap and you move the shards.",
    "Tribute": "Tribute tasks one Legacy as a nominee.\n-# We found no more of the procedure, so I only record who.",
    "Legacies": "Citadels hire Legacies with shards. I have no card data: give stats with `/hire` or `/roster add`, "
    "or harvest with bare stats, like `with:2, 2`.",
    "Trove": "Unlimited until `/table set setting:trove` says what is in it. Then a Harvest takes what is left. "
    "Setting it once play has begun corrects only this game.",
    "Zodraz": "Drawing Zodraz starts the last round, and the most shards wins. Tell me with `/zodraz`.\n"
    "-# Our ruling: every other Citadel gets one more turn. I then show the standings, and take no more actions.",
    "Shard Die": "Only 1 and 2 are known faces, so 1, 1, 2, 2, 3, 3 is a stand-in. Enter your own with `/table set`.",
}
