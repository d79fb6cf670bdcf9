"""The phrases of a check, an outcome and a harm. Each is matched where a clause starts, and never within one."""

from engine.riftwalker.notation.clauses import DICE
from engine.riftwalker.notation.prose import _lexicon
from engine.riftwalker.notation.prose.whom import HEAD
from engine.riftwalker.notation.prose.words import ASIDE, FEET, NUMBER, PLAIN, POOL, TEST, THE_FOE, THEIR

# not a message: every string in this file is a pattern.
_THEY = (
    r"(?:they|it|he|she|you|u|(?:an?|the|any|that) (?:target|victim|creature|walker|rw|pc|player|character|hero)|rw|pc)"
)
_THEM = f"(?:{HEAD})"

_STATE = "|".join(_lexicon.STATES.split()) + r"|on fire|off[- ](?:balance|guard)|flat-footed"

# A check

# What the attack is like, as in “Might (stab)”. See `subjects.read_a_check`.
_GLOSS = rf"(?: \((?:{PLAIN}[ /-]){{0,2}}(?:{PLAIN}|aside|away|off)\))?"
_POOLS = rf"{POOL}{_GLOSS}(?:(?: {TEST})?(?: ?/ ?|,? or (?:an? )?|, ){POOL}{_GLOSS})*"
_RANDOM = r"random(?:ly chosen)?(?: pool)?|pool(?: chosen)? at random"
_ANY = r"any pool|pool of (?:the )?(?:rm|gm)'s choice"
_WHICH = rf"(?:(?P<pools>{_POOLS})(?: pool)?|(?P<random>{_RANDOM})|(?P<any>{_ANY}))"
DIFFICULTY = r"(?:dc|difficulty|level) ?\d{1,2}"
_A = rf"(?:an? |the )?(?:(?:{DIFFICULTY}|successful|simple|quick) )?(?:basic )?"
MUST = r"(?:must|has to|have to|needs? to|(?:is|are) forced to|to)(?: each| all| immediately| then| also)?"
MAKES = (
    r"(?:makes?|pass(?:es)?|succeeds? (?:on|at|with|in)|rolls?|attempts?|takes?|gets?|tr(?:y|ies)|give me"
    rf"|do(?:es)?(?= (?:an? )?{POOL} {TEST})|(?:needs?|beats?|wins?|faces?|survives?)(?= an? ))"
)
# As in “must steady themselves with a Mind check”.
MANAGES = (
    rf"(?:(?:steady|master|steel|brace|defend|save) (?:(?:them|your)sel(?:f|ves)|{THEIR} nerves?)|resist|dodge|defend"
    rf"|(?:dodge|duck|parry|resist|avoid|evade) (?:the|its)(?: {PLAIN}){{1,2}}|duck|parry|hold firm"
    rf"|(?:leap|dive|jump) (?:clear|aside)|keep {THEIR} (?:footing|feet|nerve))"
    rf" with(?= an? | {POOL} {TEST})"
)
CHECKS = (
    rf"{_A}{_WHICH}(?:-based)? (?:(?P<dc>{DIFFICULTY}) )?"
    rf"(?:{TEST}(?: is made| is passed| succeeds)?|(?:is|are|must be|gets?) (?:checked|tested))",
    rf"{_A}(?:check|test|roll|save|defend|(?:saving )?throw)s?:? (?:{THEIR} |of |with |against |on |vs "
    rf"|versus )?{_A}{_WHICH}",
    r"(?:vs|versus|(?:(?:(?:which|that|this|it) )?(?:can|may) be )?(?:resist|dodge?|avoid|defend|negate?)"
    r"(?:ed|s|able)?"
    rf"(?: it)? (?:with|using|by)) {_A}{_WHICH}(?: {TEST})?",
    rf"rolls? ?\+ ?{_WHICH}",
    rf"{_A}{TEST} \({_WHICH}\)",
    rf"with (?=an? (?:{DIFFICULTY} )?basic ){_A}{_WHICH} {TEST}",
    rf"(?=might|speed|mind|social|spd){_WHICH}"
    rf"(?= to (?:avoid|dodge|resist)|,? or (?!{POOL})|,? else | negates| avoids| for half| vs \d*d\d|"
    r"(?: at)? [+-]\d,? (?:or|else) )",
    # A terse note opens a sentence with it. Anywhere else, “Might -2” is what a failure does.
    rf"(?:^|(?<=[.!?] ))(?=might|speed|mind|social){_WHICH}(?=(?: at)? [+-]\d(?:,|$))",
)
_SIGNED = r"(?P<size>[+-]\d{1,2})(?: dice| die|d)?"
CHECK_MODIFIERS = (
    rf"(?:(?:the|this) {TEST} (?:is|has|takes)(?: made)? )?(?:(?:at|with|taking) )?(?:an? )?{_SIGNED}"
    rf"(?:(?: circumstance| status)? (?:penalty|bonus|modifier))?(?: (?:to|on) (?:the|this) {TEST})?",
    r"(?:made |rolled )?with (?P<fewer>one|two|three|\d) (?:(?:fewer|less) dic?e|dic?e (?:fewer|less))",
)
TO_AVOID = (
    r"(?:is (?:allowed|needed|required) )?to (?:avoid|resist|dodge|evade|escape|negate|withstand|ignore|block|parry)"
    r"|negates|avoids|for (?:none|no damage)|against|vs(?= \d*d\d)"
)

# An outcome

_THE_CHECK = rf"(?: (?:the|this|that|their|its|your) {TEST})?"
FAILURE = (
    rf"should {_THEY} fail{_THE_CHECK}|(?:fail|miss)(?: it)?,? and(?= {_THEY} | take| suffer| be )"
    r"|failures(?= (?:take|suffer|are|lose|become|fall|get|gain|must)\b)"
    rf"|failing (?:that|(?:it )?(?:means|costs))|with failure(?= [a-z]+ing )|lest|on pain of"
    rf"|if {_THEY} (?:fails?(?: it)?|falters?|(?<=you )miss|(?:blow|flub)s? it"
    r"|(?:does not|doesn't|do not|don't) (?:pass|succeed(?: on| at)?"
    rf"|make(?: it)?)){_THE_CHECK}"
    rf"|if (?:the {TEST} )?(?:fails?|not pass|(?:is )?failed|unsuccessful)"
    rf"|(?:on|upon) (?:an? )?(?:failure|fail)"
    rf"|(?:on )?(?:an? )?failed {TEST}(?: means)?|(?:on )?a failed|failing(?= an? )"
    rf"|(?:an? )?failure(?: means| results in| costs)?"
    rf"|fail(?= ?[:=,])"
    rf"|unless {_THEY}(?: {MAKES}{_THE_CHECK}|(?= (?:save|check|test)s? (?:vs |against )?{POOL}))"
    rf"|unless(?= an? (?:successful )?{POOL} {TEST} (?:is made|is passed|succeeds))"
)
# It is a failure only straight after the check.
IF_NOT = rf"if (?:not|{_THEY} (?:does not|doesn't|do not|don't|cannot|can't))(?=,)"
WHO_FAILS = (
    r"(?:(?:who|that) |(?<=whoever ))(?:fails?|miss(?:es)?|(?:flub|whiff|blow)s?(?: it)?"
    r"|(?:does not|doesn't|do not|don't) (?:pass|make(?: it)?)|can(?:not|'t) pass)"
    rf"{_THE_CHECK}|failing{_THE_CHECK}"
    r"|(?:who|that) (?:does not|doesn't|do not|don't)(?= (?:take|suffer|lose)s? \d*d?\d| (?:is|are|becomes?|falls?) )"
)
PASSING = (
    rf"if {_THEY} (?:succeeds?|pass(?:es)?|saves?|makes? it){_THE_CHECK}"
    rf"|if (?:the {TEST} is )?(?:successful|passed)|if the {TEST} succeeds"
    r"|(?:even )?on (?:an? )?(?:success|pass|save)|(?:a success|passing|a pass|success)(?= halves)"
    r"|(?:succeed|pass)(?=,)"
    rf"|(?<=half )with a successful(?= {POOL})|(?<=half )if {_THEY} dodges?"
    rf"|on an? (?:successful|passed)(?: {TEST}| one)?|(?:success|pass)(?= ?[:=])"
    r"|(?:^|(?<=[.;] ))success(?= (?:the|it|they|you|half|no|means|takes?) | means)(?: means)?"
)
WHO_PASSES = rf"(?:who|that) (?:succeeds?|pass(?:es)?|saves?){_THE_CHECK}"
# In a story game the player rolls, so a miss is a failure. In others the foe does, and a hit is.
HIT_OR_MISS = r"on a (?:(?P<hit>hit)|miss)"
EITHER_WAY = r"either way|hit or miss|regardless|whatever the (?:result|outcome)|in (?:any|either) case|pass or fail"
NOTHING = (
    rf"(?:{_THEY} )?(?:nothing(?: happens)?|(?:there is |has )?no effect|(?:takes? )?no damage"
    rf"|(?:is|are) (?:un(?:affected|harmed|hurt)|fine|safe)"
    rf"|(?:isn't|aren't|is not|are not) (?:knocked )?(?:{_STATE}|pushed|hurt|harmed|affected)|avoids? it|dodges?"
    r"(?: it)?)"
)
HALF = (
    rf"(?:{_THEY} )?(?:still )?(?:(?:only )?(?:takes?|suffers?) |taking |for )?(?:only )?half(?: as much| that| the)?"
    r"(?: damage| dmg)?(?: only)?|(?:(?:the )?damage (?:is )?)?halved|halves(?: it| the damage)?"
)

# Damage

_SORTS = (
    "acid|arcane|bite|blunt|bludgeoning|burn|claw|cold|crushing|dark|electric|electrical|energy|fire|force"
    "|frost|heat|holy"
    "|ice|impact|lightning|magic|magical|melee|mental|necrotic|physical|piercing|poison|psychic|radiant|shadow|shock"
    "|slashing|sonic|spirit|thunder|toxic|venom|void|water|gore|goring|trample|trampling|tusk|stabbing|flame|unholy"
    "|corrosive|concussive|emotional|fear|sound|chill|rot|steam|searing|scalding|recoil|blast|falling|stinging"
    "|freezing"
    "|burning|vitality|divine|chaos|rift|spectral|shrapnel|explosive|electricity|drowning|choking|brain|ego"
)
_PIERCING = r"(?P<piercing>armou?r[- ](?:piercing|ignoring)|ap)"
_AMOUNT = rf"(?:\d{{1,4}} \((?P<rolled>{DICE})\)|(?P<amount>{DICE}|{NUMBER}))"
_TRACK = r"(?P<track>endurance|end|will ?power|will|wp|hp|hit points?|health)"
_TO_A_POOL = rf"(?: (?:to|from) (?:{THEIR} |the )?(?:(?P<to>{POOL})(?: pool)?|(?:that|same|checked) pool))?"
TAKES = (
    r"(?:(?:will )?(?:takes?|suffers?)|taking|suffering|marks?|receives?|sustain(?:s|ing)?"
    r"|(?:eats?|cops?|it's)(?= \d*d?\d)|gets?(?= \S+ damage))"
)
_WEAPON = r"(?:bite|claw|gore|tusk|slam|sting|kick|tail|trample|stomp|ram|charge|butt|headbutt)s?"
DEALS = rf"(?:deals?|dealing|inflicts?|inflicting|does|doing|causes?|causing|for|{_WEAPON})"
# How the damage is done, as in “be gored for d6”, is no condition.
_WOUND = (
    r"(?:gored|trampled|bitten|struck|hit|slashed|impaled|crushed|mauled|battered|scorched|raked|stabbed|slammed|clawed"
    r"|rammed|skewered|cut|stung|seared|lashed|pummell?ed|smashed|caught|run (?:down|over|through)"
    rf"|(?:flung|tossed|swatted|swept|knocked) aside|(?:overcome|overwhelmed|w?racked)(?: (?:with|by) {PLAIN})?"
    r"|blasted|zapped|pelted|buffeted|splashed|scalded|flattened|squashed|smacked|kicked|whacked|pierced|sliced"
    r"|shredded"
    r"|(?:cough and )?(?:choke|gag"
    r"|retch|reel|flinch)s?)"
    rf"(?: (?:by|in|on|under|beneath|against|with) (?:the|its) {PLAIN}| into (?:the|a) (?:wall|ground|floor)"
    rf"| underfoot| like an? {PLAIN}(?: {PLAIN})?)?"
)
WOUNDED = rf"(?:(?:is|are|be|being|gets?) )?{_WOUND}(?:,| and) "
WOUNDED_FOR = (
    rf"(?:{WOUNDED})?(?:(?:is|are|be|being|gets?) )?(?:{_WOUND}|burn(?:ed|t)|shocked) for"
    r"(?= \S+(?:$|,| (?!round|turn)))"
)
DAMAGES = (
    rf"{_AMOUNT} (?:points? )?(?:of )?(?:{_PIERCING} )?(?:(?P<pool>{POOL}) |(?:{_SORTS})(?: and (?:{_SORTS}))? )?"
    rf"(?:damage|dmg|harm|hits)(?! barrier| shield){_TO_A_POOL}",
    rf"(?:damage|dmg):? (?:of )?{_AMOUNT}{_TO_A_POOL}",
    rf"(?=\d*d\d|\d+ \(){_AMOUNT} (?:{_SORTS})(?=$|[,)]| \(| (?:and|on|unless|if)\b)",
)
# After a verb such as “loses”, the word damage can be left out.
LOSSES = (rf"{_AMOUNT}(?: points?)?(?: of)?(?: (?:(?P<pool>might|speed|mind|social|intellect)|{_TRACK}))?{_TO_A_POOL}",)
# Armour is set aside by a clause that has it, one denial, and no word that is not about stopping damage.
_ARMOUR = r"(?:(?:all|any|the|your|their|its) )?armou?r"
_OF_STOPPING = (
    r"(?:this|that|which|the|it|damage|attack|move|blow|one|is|are|be|does|do|will|can|by|from|you|them|here|at all"
    r"|straight|right|clean|goes|cuts|completely|entirely|appl(?:y|ies)|allowed|reduction|protection|use|good"
    r"|(?:help|count|stop|block|reduce|protect|save|matter|soak|work|affect|absorb|lessen)(?:s|d|p?ed)?)"
)
_DENIAL = r"(?:no|not|cannot|(?:does|do|is|ca|wo)n't|nothing)"
PAST_ARMOUR = (
    rf"(?:{_OF_STOPPING} )*(?:(?:ignor|bypass|pierc|disregard)(?:es?|s|ing)?|past|through|regardless of|no matter"
    rf"|(?:{_DENIAL}(?! damage)|unreduced|unaffected)(?: {_OF_STOPPING})* (?:by|from)) {_ARMOUR}"
    r"(?: entirely| completely)?"
    rf"|(?:(?:which|that) )?(?:no armou?r|{_ARMOUR}(?: (?:{_OF_STOPPING}|has|offers|provides|gives|for))*"
    rf" (?:{_DENIAL}|useless|ignored|damned|notwithstanding))(?: (?:{_OF_STOPPING}|against|effect))*"
    r"|armou?r[- ]piercing|(?<=\()ap(?=\))"
)

# A push

_BACK = r"(?: (?:straight |directly )?(?:back(?:wards?)?|away|aside))"
_HOW_FAR = rf"(?:by |up to )?(?:(?P<squares>{NUMBER}|a) (?:squares?|spaces?|sqs?)|(?P<feet>\d?\d?[05]){FEET})"
_FROM_IT = rf"(?: from (?:it|{THE_FOE}))?"
IS = r"(?:is|are|you're|they're|ends? up|be|being|becomes?|becoming|gets?|getting|remains?)(?: also)?"
PUSHED = (
    rf"(?:pushed|shoved|knocked|thrown|hurled|flung|blown|driven|forced|tossed"
    r"|launched|swept|blasted|batted|yeeted|punted|kicked|booted|slammed|(?:moved|bowled|carried|sent)(?= back)"
    r"|(?:sent|go(?:es)?) (?:flying|tumbling|skidding)"
    rf"|(?:stagger|stumble|slide|skid|fly|flie|reel|tumble)s?(?= back)){_BACK}? {_HOW_FAR}{_BACK}?{_FROM_IT}",
    r"(?:push(?:ed)?(?: back)?|(?:knocked|shoved|thrown) back) (?P<squares>\d)(?=$|[,)]| and | \+ )",
    rf"(?:knock|push)-? ?back (?:of )?(?P<squares>{NUMBER})(?: squares?)?",
)
PUSHES = (
    rf"(?:push(?:es|ing)?|shov(?:es?|ing)|knock(?:s|ing)?|throw(?:s|ing)?|hurl(?:s|ing)?|fling(?:s|ing)?"
    r"|toss(?:es|ing)?|driv(?:es?|ing))"
    rf"(?: {_THEM})?{_BACK}?"
    rf" {_HOW_FAR}{_BACK}?{_FROM_IT}",
)

# A condition

A_STATE = rf"\b(?:{_STATE}|sleeps?|lasts?|lasting)\b"
_DOWN = (
    rf"(?:prone|sprawling|(?:flat )?on(?:to)? {THEIR} (?:backs?|faces?|ass|arse|butt)|off {THEIR} feet"
    r"|(?:down |flat )?(?:to|into|in|on) the (?:ground|floor|dirt|mud)|down|over|flat)"
)
STUMBLES = rf"(?:(?:slip|trip|stumble)s?|loses? {THEIR} (?:footing|balance)) and(?= falls?| (?:be|is|are) knocked| go)"
PRONE = (
    r"(?:knocked|falls?|falling|thrown|drops?|bowled|swept|tumbles?|crash(?:es)?|lands?|go(?:es)?|sent|hurled"
    r"|flung|laid|dumped) "
    rf"{_DOWN}|(?:left )?(?:prone|sprawling|flat on {THEIR} (?:backs?|faces?))|knock-?down|hits? the (?:dirt|ground)"
)
KNOCKS_DOWN = (
    rf"(?:knock|bowl|throw|sweep)(?:s|ing)? {_THEM} {_DOWN}|send(?:s|ing)? {_THEM} sprawling"
    r"|knock(?:s|ing) (?:prone|down)(?=$|,| on | unless )"
)
LEAVES = rf"(?:leav(?:es?|ing)|render(?:s|ing)?) {_THEM}"
AFFLICTS = (
    r"(?P<stem>stun|blind|deafen|poison|frighten|sicken|restrain|charm|daz|paraly[sz]|grappl|immobili[sz])"
    rf"(?:e?s|n?ing) {_THEM}"
)
STATES = (
    rf"(?:(?:left|set|falls?|knocked|rendered|struck|stands?|go(?:es)?) )?"
    rf"(?P<name>{_STATE}|(?P<unknown>(?!hindered|pushed|speed|(?:gain|giv|grant|add|tak|gett)ing)(?:{PLAIN}-)?{PLAIN}"
    r"(?:ed|ing|(?<=ridd)en)))"
    r"(?P<value> \d(?!\d|d\d| \w+s\b"
    rf"| (?:round|turn|damage)))?"
    r"(?P<down> down| fast| in place| to the (?:spot|ground|floor))?(?: condition)?",
    rf"(?:(?<= or )|(?<= else )|(?<= and )|(?<= be )|(?<= is )|(?<=re )|(?<= become )|(?<= becomes ))(?!{POOL}\b|d\d)"
    rf"(?P<name>(?P<noun>{PLAIN}))(?= \([+-]\d| until | for \w+ rounds?)",
    rf"(?:(?:gains?|gets?|has|have|suffers?) )?(?:the )?(?!an? |the |modifier)(?P<name>{PLAIN}) condition",
)
_ROLLS = r"(?: (?:checks?|rolls?|saves?|pool|dice))"
_PENALTY = r"(?:(?: check| circumstance| status)? (?:modifier|penalty)(?: condition)?| condition)"
_BEARS = (
    r"(?:(?:takes?|taking|suffers?|gets?|has|have|gains?|at|with"
    r"|(?:which (?:gives|imposes)|giving|imposing)(?: them| you)?) )?(?:an? )?"
)
WEAKENINGS = (
    rf"{_BEARS}{_SIGNED}{_PENALTY}? (?:to|on) "
    rf"(?:(?P<all>(?:all|every|any)(?: {THEIR})? (?:checks?|rolls?|pools?|saves|stats)|checks|rolls|everything)"
    rf"|(?P<next>{THEIR} next|next) (?:check|roll|action)|(?:{THEIR} |all )?(?P<pool>{POOL}){_ROLLS}?|that pool)",
    rf"{_BEARS}{_SIGNED} (?P<pool>{POOL})(?:{_PENALTY}|{_ROLLS})?",
    rf"{_BEARS}{_SIGNED}{_PENALTY} \((?P<name>{_STATE}|[a-z]+ed)\) (?:to|on) (?P<pool>{POOL}){_ROLLS}?",
    rf"(?:rolls? |rolling |has |have )?(?P<fewer>one|two|three|\d) (?:(?:fewer|less) dic?e|dic?e (?:fewer|less)) "
    rf"(?:to|on) "
    rf"(?:(?P<all>all checks|every check|checks)|(?P<pool>{POOL}){_ROLLS})",
    rf"los(?:es?|ing) (?P<fewer>one|two|three|a|\d) dic?e (?:from|on) "
    rf"(?:(?P<all>all checks|every check)|(?:{THEIR} |all )?(?P<pool>{POOL}){_ROLLS})",
    rf"(?:{THEIR} |all )?(?:(?P<pool>{POOL}){_ROLLS}|(?P<all>(?:all (?:{THEIR} )?)?(?:checks|rolls))) "
    rf"(?:are at|are|at|take|suffer) {_SIGNED}",
    # The article's own line for this is cut short.
    rf"{_BEARS}{_SIGNED}{_PENALTY}(?: to (?:the )?(?:pc|rw|target)(?: and it$)?)?",
    rf"{_BEARS}(?P<size>[+-]\d) (?P<all>dic?e)",
    rf"hindered (?P<pool>{POOL})(?: condition)?",
    rf"(?P<pool>{POOL}) (?:is )?hindered",
)
_FREED = r"(?:freed|cleared|cured|healed|removed|rescued|woken|put out|they (?:stand|get) up|they rest)"
_ESCAPE = (
    rf"(?:{PLAIN} (?:themselves |yourself |itself )?(?:free|loose)|breaks?(?: out| it)?|escapes?|shakes? it off"
    r"|ends? it"
    r"|recovers?|stands?(?: up)?|wakes?(?: up)?|gets? (?:up|out)|snaps? out of it|freed|cured)"
)
_TO_ESCAPE = (
    rf"(?:to {_ESCAPE}|ends(?: it| the (?:effect|condition)| this)?|frees (?:them|you)"
    r"|breaks (?:it|the (?:hold|grip|spell)))"
)
_OR_FREED = rf"(?:,? or (?:otherwise |until |is |are )*{_FREED})?"
_HOLDER = rf"(?:{_THEY}|(?:an?|the) (?:{_STATE}) (?:creature|target|victim|walker|character|pc|rw))"
_LASTS = r"(?:(?:it|this|which|the (?:effect|condition)) lasts |lasting )?"
ENDS = (
    rf"{_LASTS}(?:until|till?) (?:the )?end of (?:the )?next (?P<second>round)",
    rf"{_LASTS}(?:until|till?) (?:the )?(?:(?:start|end) of )?(?P<foes>{THE_FOE}'s) next (?:turn|action)",
    rf"{_LASTS}(?:until|till?|ends (?:on|with)) (?:{_THEY} (?:can )?{MAKES} )?(?:an? )?(?:successful |passed )?"
    rf"(?P<pool>{POOL})(?: {TEST}|(?=$|\)))"
    rf"(?: (?:is )?(?:passed|made))?(?: {_TO_ESCAPE})?{_OR_FREED}",
    rf"(?:{_HOLDER} (?:can|may|must) {MAKES} |it takes |pass )?(?:an? )?"
    rf"(?:successful )?(?P<pool>{POOL}) {TEST} {_TO_ESCAPE}{_OR_FREED}",
    rf"(?:(?:until|till?) (?:{_THEY} )?|{_HOLDER} (?:can|may) |(?<=\()){_ESCAPE} "
    rf"(?:(?:with|by|on)(?: making| passing| succeeding on)? |\(){_A}(?P<pool>{POOL}) {TEST}",
    rf"{_HOLDER} can (?:use|take|spend) (?:an|{THEIR}) action to {MAKES} {_A}(?P<pool>{POOL}) {TEST}"
    rf"(?: {_TO_ESCAPE}|, (?:freeing (?:it|them|your)sel\w+|ending the \w+|escaping|breaking free) on a success)",
    rf"(?:(?P<pool>{POOL}) )?(?P<again>escape {DIFFICULTY}|{DIFFICULTY} {_TO_ESCAPE})",
    rf"(?P<again>(?:an? )?{TEST} ends(?: it)?|{_THEY} (?:can|may) repeat the {TEST} "
    rf"(?:at the end of each of {THEIR} turns"
    r"|each (?:round|turn))(?:, ending the (?:effect|condition)(?: on itself)? on a success)?)",
    rf"{_LASTS}(?:(?:until|till?) (?:after |(?:the )?(?:end|start) of |{_THEY} takes? )?|(?:on|for|through) )"
    rf"(?:(?P<whose>{THEIR}) |the )?next (?P<span>action|turn|round)(?: ends)?",
    rf"{_LASTS}(?:(?:until|till?) (?:they|you) next |for (?:one|1|a) )(?P<span>act|turn|action)",
    rf"{_LASTS}(?:(?:until|till?) (?:the )?end of (?:the |this )?"
    rf"|for (?:the rest of the|this|one|1|a) |1 )(?P<span>round)",
    rf"{_LASTS}(?:for (?:the next )?)?(?P<rounds>\d\d?|two|three|four|five|six) (?:rounds|rds|rnds)",
    rf"{_LASTS}(?:(?:until|till?) {_FREED}|(?P<long>for (?:{NUMBER}|an?) (?:minute|hour|day)s?"
    r"|(?:for the rest|until the end) of the (?:fight|scene|battle|encounter)))",
)
_DEED = r"(?P<deed>[a-z](?:(?! and | or | unless | if )[^,.(])*?)"
_STOP = r"(?=$|[,.(]| and | or | unless | if | ?\()"
ORDERS = (
    rf"(?:{THEIR} )?next (?:action|turn) (?:is|must be) (?:to |spent to )?(?!lost|skipped){_DEED}{_STOP}",
    rf"(?:{MUST} )?(?:spends?|uses?) (?:{THEIR} )?next (?:action|turn) (?:to |(?=attacking|fleeing"
    rf"|running)){_DEED}{_STOP}",
    rf"(?:{MUST} )?(?=attack|flee|run|obey){_DEED} (?:on|with|as) {THEIR} next (?:action|turn)",
)
IDLE = (
    r"(?:(?:freezes?(?: up)?|hesitates?|cowers?)(?: and|,) )?"
    rf"(?:los(?:es?|ing)|skips?|miss(?:es)?|forfeits?) (?:{THEIR} next|next|an?|one) (?:action|turn)"
    rf"|(?:{THEIR} )?next (?:action|turn) is (?:lost|skipped)"
)

# What the rules do anyway, and so changes nothing.
GIVENS = (
    rf"{DIFFICULTY}|(?:reach|range) \d+(?:/\d+)?(?:{FEET}| squares?)|up to (?:its |their "
    r"|the )?max(?:imum)?"
    r"|^1 ?[x×](?= [a-z])"
    r"|(?:the |any )?(?:remaining|remainder|rest|surplus|excess|extra) (?:can |may )?(?:go(?:es)? to|becomes?) threat"
    r"(?: level)?"
    r"|(?:less|minus|reduced by) armou?r|if the target is a creature|(?:gm|rm|player|target)'s choice"
    rf"|(?:{ASIDE})(?=$|[,)])"
)
