"""The words that the grammar is built from. Its patterns are for text in lower case."""

import re

from engine.riftwalker.notation.bestiary import POOLS, Pool

# These stand in for each letter of the name of the foe whose move it is, and of another's.
OWN, OTHER = "\3", "\2"
END_OF_WORD = rf"(?![\w'{OWN}{OTHER}]|-\w)"
# Short names, and other games' names for what is checked. The reply shows which pool each was taken for.
FOREIGN_POOLS: dict[str, Pool] = {
    **dict.fromkeys(("strength", "str", "constitution", "con", "fortitude", "fort", "mgt"), "might"),
    **dict.fromkeys(("dexterity", "dex", "agility", "reflex", "reflexes", "spd"), "speed"),
    **dict.fromkeys(("intellect", "intelligence", "int", "wisdom", "wis", "will", "willpower", "mnd"), "mind"),
    **dict.fromkeys(("charisma", "cha", "presence", "soc"), "social"),
}
POOL = f"(?:{'|'.join([*POOLS, *FOREIGN_POOLS])})"
NUMBER = r"(?:\d{1,4}|one|two|three|four|five|six)"
TEST = r"(?:(?:defen[cs]e |resistance )?(?:checks?|chk|saves?|saving throws?|tests?|rolls?|tasks?)|defen[cs]e)"
THE_FOE = rf"(?:the |this )?{OWN}+"
FEET = r"(?: ?(?:feet|ft)|['′])"
# Another game's price for a move, where a turn has three actions.
ACTIONS = r"[\[(]?(?:one|two|three|[1-3])[- ]actions?[])]|[◆◇>]{1,3}"
# What a GM says to the table, and not of the move.
ASIDE = (
    r"lol|lmao|haha|btw|tbh|ouch|oof|ew+|yuck|gross|nasty|rude|sorry|yikes|classic|fun|boom|bonk|splat|easy|obviously"
)
ANOTHER_FOE = re.compile(
    rf"(?P<whole>(?P<count>\b(?:an?|one|another|two|three|four|\d+|some|several|most|few|both|either)"
    r" (?:of (?:the|its|his|her|their) )?(?:[a-z]+ )?)?"
    rf"(?:{OTHER}+|(?P<role>\b(?:all(?:y|ies)|leader|master|minions?|(?:(?<=its )|(?<=the ))(?:queen|king|boss))\b)))"
)
THEIR = r"(?:their|its|his or her|his|her|your|the (?:target|victim|creature)'s)"
# What a foe can be that is a condition, and no mere description.
STATE_OF_A_FOE = (
    "stunned|prone|paraly[sz]ed|poisoned|blinded|deafened|frightened|restrained|grappled|charmed|invisible|hidden|dazed"
    "|unconscious|incapacitated|petrified|slowed|stuck|enraged|exhausted|immobili[sz]ed|confused|weakened|vulnerable"
)
_MECHANICS = (
    rf"\d|\b(?:{POOL} (?:{TEST}|pool|or {POOL})|checks?|checked|saves?|saving throws?|rolls? (?:again|to|for)"
    rf"|re-?rolls?"
    r"|damage[sd]?|dmg|heal(?:s|ed|ing(?! potion| draught))?|regains?|regenerates?|barriers?|threat|summon"
    r"(?:s|ed|ing)?|spawns?|sacrifices"
    r"|conditions?|modifier|penalty|bonus|(?:dis)?advantage|hinder(?:s|ed)?|squares?|hp|hit points?|endurance|wp|dice"
    r"|(?:ignor|bypass|pierc|gain|los|reduc|destroy)\w* (?:\w+ )?armou?r|armou?r-\w+|armou?r (?:is|does|doesn't)"
    rf"|(?:next|each|every|per|this|its|their|extra|another|free|{NUMBER}|an?) (?:rounds?|turns?|actions?|reactions?)"
    rf"|{NUMBER} (?:\w+ )?attacks|(?:attacks?|acts?|strikes?) (?:again|twice)|twice(?! (?:the|its) size)"
    r"|half(?!-(?!damage|speed))|double[sd]?|once per"
    rf"|recharges?"
    r"|until|unless|instead|only|except|immune|resistan\w+|ongoing|persistent|un(?:block|dodge|avoid)able|automatic\w*"
    r"|must|cannot|can't|unable|fails?|failed|failure|succe\w+|flees|escapes|teleports?|dies|kills"
    r"|explodes(?! (?:from|out|forward|through))"
    rf"|(?:is|are|be|becomes?|left|knocked|falls?|turns?|goes) (?:{STATE_OF_A_FOE})|(?:{STATE_OF_A_FOE})(?=$| for )"
    r"|(?:stun|blind|disarm|push|pull|drag|knock|swallow|steal|poison|grapple|restrain|charm|frighten|paraly[sz]e)"
    r"(?:s|es|ing)? (?:them|you|(?:the|an?|one|each|all|its) (?:target|victim|creature|walker|rw|pc|player"
    rf"|{OTHER}+)s?)"
    rf"|guards {OTHER}+|(?:takes?|blocks?) the (?:next )?(?:hit|blow))(?![a-z])"
)
_IS_OF_THE_RULES = re.compile(_MECHANICS)
# A capital makes any such word a condition, as in “becomes Burning”.
_A_NAMED_STATE = re.compile(r"\b(?:is|are|becomes?|now) [A-Z][a-z]+(?:ed|ing|en|ble|al)\b")
# A pool's name with its capital is the pool, where “might” and “mind” are everyday words.
_A_POOL = re.compile(rf"(?<=.)\b(?:{'|'.join(pool.title() for pool in POOLS)})\b")
_HEDGE = re.compile(
    r"\b(?:if|when|whenever|unless|while|once|after|before|only|instead|except|but|not|no|never|without|provided"
    r"|assuming"
    r"|cannot|can't|doesn't|isn't|chance|per|either|at the (?:start|end)|(?:each|every|last) (?:round|turn|time))\b"
    r"|^(?:next (?:round|turn)|later)\b|\b(?:up)?on (?:its )?(?:death|dying|defeat|being \w+)\b"
    r"|\b(?:next|following|later|future) (?:attack|hit|blow|strike|move|bite|swing)s?\b"
)
# These have a hedge's word, and make nothing depend on anything.
_IDIOM = re.compile(
    r"\b(?:with(?:out| no) (?:any |a )?(?:warning|sound|pause|slowing|mercy|hesitation)|(?:all )?at once|once more"
    r"|before (?:it|them|him|her|you)$|before (?:charg|lung|leap|strik|rush)ing|no (?:bigger|larger|louder) than"
    r"|(?:(?<=with )|(?<=s ))both(?= [a-z]+s\b| feet)|(?<=one wall )to the other|(?<= at )nothing"
    r"|(?:(?<= a )|(?<=its )|(?<=his )|(?<=her ))(?:last|final)(?= (?:[a-z]+ing|breath|cry|gasp|roar))"
    r"|(?<=s )round(?= (?:it|him|her|its|his|the)\b)"
    r"|just(?= ahead)|all(?= (?:around|over))|older than any|^does nothing$"
    r"|(?<=\b(?:tear|give|roll|fire|peel)s )off|(?<=\bshakes )off(?= the dust)|(?<=a )pair(?= of)|as (?:though|if)"
    r"(?= [a-z]+ing )|as a single action|(?:get|goe|grow)s (?:more )?(?:mad|angry|berserk|furious)"
    r"|for a moment|(?:(?<=knit )|(?<=knits )|(?<=snap )|(?<=snaps ))shut|the size of|left and right| and forth|"
    r"(?:(?<=head )|(?<=talons )|(?<=claws ))first)\b"
)
# No description has one of these, since each can deny, limit, time or count what stands beside it.
LOADED = (
    r"no|not|never|none|nor|neither|nothing|nobody|without|cannot|\w+n't|\w+'(?:ll|d|re|ve)|(?:it|he|she|that)'s|can"
    r"|could|may|might|must|shall|should|will|would|is|are|was|were|be|been|being|has|have|had|do|does|did|if|unless"
    r"|when\w*|while|whilst|until|till?|once|after\w*|before(?! [\4])|since|because|whether|although|though|but"
    r"|except\w*|instead|only|just|even|also|too|so(?! that)|despite|during|per|than|rather|yet|either|provided"
    r"|who(?:m|se|ever)?|what\w*|where\w*|whichever|however|they|those|these|this|there|here|such|same|others?|another"
    r"|else\w*|all|each|every(?!where)\w*|any\w*|some(?:one|body|where|times?)|both|several|many|few\w*|more|most|less"
    r"|least|half|two|three|four|five|six|seven|eight|nine|ten|dozens?|twice|thrice|separately|given|lacking|barring"
    r"|neighbou?rs?|works (?:on|against)"
    r"|the living|in turn|for [a-z]+ing"
    r"|pair|couple|twin|triple|multiple"
    r"|extra|first|second|third|last|next|final|further|again|now|soon|later|already|still|always|ever|forever|often"
    r"|(?!forest|harvest|tempest|priest)[a-z]{3,}est|worse|worst|better|best|harder|easier|faster|stronger|weaker"
    r"|bigger|larger|smaller|closer|size|almost|maybe|perhaps|times?|moments?|seconds|minutes?|hours?|days?|weeks?|dawn"
    r"|dusk|morning|midnight|sun(?:down|set|rise)|tomorrow|tonight|at night|underwater|rounds?|good|delay\w*|linger\w*"
    r"|lasting|permanent|constant|continu\w+|repeat\w*|endless|away|off|aside|apart|shut|un[a-z]+[ai]ble"
    r"|ir[a-z]+[ai]ble|in(?:escap|vis|cur|vulner|destruct)[ai]ble|\w+proof|(?:drops|falls|plays) dead|death|dying"
    r"|lethal|fatal|critical|slain|false|fake|illus\w+|imagin\w+|random|passive|optional|asleep|tr(?:y|ies|ying)"
    r"|attempt\w*|pretend\w*|feign\w*|prepar\w+|read(?:y|ies)|starts? (?:to|of)|standing|sitting|lying|resting|touching"
    r"|guard|defen[cs]es?|on fire|ablaze|alight|opening (?:move|attack)|its place|its one|an? charge"
    r"|(?:repeated|permanent|temporari|rare|usual|normal|typical|occasional|frequent|random|instant|immediate)ly"
    r"|(?:automatical|simultaneous|eventual|gradual|final|constant|endless|periodical|previous|recent|short|dai)ly"
    r"|(?:near|bare|hard|scarce|most|part|partial|ful|complete|entire|possib|probab|like|apparent|seeming|doub)ly"
    # People, and what a rule can be about.
    r"|rws?|pcs?|walkers?|players?|characters?|hero(?:es)?|party|targets?|victims?|foes?|enem(?:y|ies)|creatures?"
    r"|friends?|companions?|attackers?|captives?|prisoners?|hostages?|(?:by)?standers?|villagers?|(?:spell)?casters?"
    r"|warriors?|priests?|reinforcements|potions|scrolls|packs|helmets?|boots|belongings|equipment|supplies|mail"
    r"|through (?:plate|steel|leather|iron|metal)|weapons|shields?|armou?r|gear|torch(?:es)?|lanterns?"
    r"|(?:the|all) lights|spells|powers|mages?|wizards?|healers?|archers?|items?|gold|coins?|purses?|exits?|bridges?"
    r"|terrain|cover|sight|clocks?|countdown|initiative|stress|tokens?|reactions?|actions?|fight|battle|combat|places"
    r"|positions?|ritual|effects?|range"
)
# Any one word that could be description.
PLAIN = rf"(?!(?:{LOADED})\b)[a-z]+"


def is_of_the_rules(lowered: str, typed: str) -> bool:
    """Return whether some text has a word that could mean something in play, and so is more than description."""
    return bool(_IS_OF_THE_RULES.search(lowered) or _A_POOL.search(typed) or _A_NAMED_STATE.search(typed))


def without_idioms(lowered: str) -> str:
    return _IDIOM.sub("", lowered)


def is_hedged(lowered: str) -> bool:
    """Return whether some text makes what stands beside it depend on something, or denies it."""
    return bool(_HEDGE.search(without_idioms(lowered)))


def pool_named(word: str) -> Pool:
    return next((pool for pool in POOLS if pool == word), None) or FOREIGN_POOLS[word]
