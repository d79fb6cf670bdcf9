"""The everyday words that the reader knows. One that is missing here costs a warning, and never a wrong game."""

# Verbs of sound, light and gesture. They change nothing, wherever they stand.
# not a message
SHOWS = """
    amble answer applaud baa babble bare bark bask bawl bay beam beckon belch bellow billow blacken blare blaze bleat
    blink bloat bloom blow blubber blush bluster boast bob boil boom bounce bow brandish bray brighten bristle brood
    bubble burble burp buzz cackle caper caterwaul caw chant chatter cheer chew chime chink chirp chitter chortle
    chuckle chuff churn circle clack clang clank clap clatter clench click clink clop cluck cock coo cough crack crackle
    crane creak croak croon crouch crow cry curl dance dangle darken describe dim doze dribble drift drip drone drool
    droop drowse drum dust echo eye fidget fill fizz fizzle flap flare flash flex flick flicker flit flourish flush
    flutter foam forage frolic froth frown fume furrow gabble gape gasp gather gaze gesture gibber giggle glance glare
    gleam glimmer glint glisten glitter gloat gloom glow glower gnash grimace grin grind grizzle groan groom grouse
    growl grumble grunt guffaw gurgle gutter hang hiccup hiss holler honk hoot hover howl huff hum hunch idle imitate
    intone jabber jangle jeer jingle jitter judder keen kneel laugh lean leer lengthen lick listen loiter loll look loom
    lounge lower lumber meow mew mill mimic moan mumble munch murmur mutter narrow neigh nicker nod nose ogle ooze orbit
    pace pale pant patter pause paw peal peek peep peer pipe plink plod polish pose posture pout prance prattle pray
    preen prowl puff pulse purr quack quake quicken quirk quiver rage rain ramble rant rasp rattle rave rear recede
    recite redden reek regard resound ring ripple roar roil roll root rub ruffle rumble rummage rustle sag salute
    saunter scan scent scoff scowl scrape scratch scream screech seem seep seethe settle shake shamble shimmer shimmy
    shine shiver shout shriek shrill shudder shuffle sigh simmer simper sing sizzle slaver slobber slosh slouch smell
    smile smirk smoke smolder smoulder snarl sneer sneeze snicker sniff sniffle snigger snivel snore snort snuffle sob
    sound spark sparkle speak spin splutter sprawl sputter squawk squeak squeal squelch squint stamp stare steam stink
    stir stretch strut study sulk survey swagger sway swear sweat swell swirl swish swoosh tap taste teeter throb thrum
    thud thunder tick tilt tinkle tip titter toll toss tower tremble trickle trill trudge trumpet tut twinkle twirl
    twitch ululate vent waddle waft wag wail wait wander warble watch wave waver weep wheeze whimper whine whinny whir
    whirr whisper whistle whiten whoop whoosh wilt wink wipe wisp wobble wriggle wring wrinkle writhe yammer yap yawn
    yell yelp yip yodel yowl
"""

# Verbs that do nothing to a Walker but what the move goes on to say.
# not a message
STRIKES = """
    accuse address afflict ambush approach assail assault attack backhand barge bash bathe batter bayonet beat beguile
    belittle belt berate beset besiege biff bite blast blister blitz bloody bludgeon bodyslam boil bombard bonk boot bop
    bowl box brand broil browbeat bruise buck buffet bully bump burn butt cane catch challenge charge chase chill choke
    chomp choose chop circle claw cleave clobber clothesline clout club clutch coat condemn confront conk constrict
    crunch crush cuff cut deck denounce douse drench drill drub elbow electrocute embrace encircle ensnare entangle
    entreat envelop eye face fix flail flank flatten flatter flay flense flog fry gash gnaw goad gore gouge grab grasp
    grate graze greet grip grope gun gut hack hail hammer harangue harass harpoon harrow harry haunt headbutt heckle hew
    hit hook horn hose hound hug hunt impale implore insult interrogate intimidate invade jab javelin jeer jolt jostle
    judge kick kiss knee knife lacerate lambast lance lash lasso lecture maim mangle mash maul meet menace mob mock mug
    nail name nibble nick nip nudge nuke ogle peck pelt pepper pick pierce pin pinch pinion poke pound prick probe prod
    provoke pulverise pulverize pummel punch punish pursue question rack rake ram rap ravage regard rend riddle ridicule
    rip roast rush savage scald scare scathe scold scorch scourge scrape scratch scuff sear seduce seize select serenade
    shame shank shock shoot shoulder shower shred sideswipe singe single skewer slam slap slash slice smack smash smite
    smother snag snap snare snipe soak sock spank spatter spear spike splash splatter spray spritz squash squeeze
    squelch squish stab stalk startle stick sting stomp stone strafe strangle strike study sucker suplex surround survey
    swarm swat sweep swipe tackle tag target taunt tear tease tempt terrify thrash threaten throttle thump thwack
    torment touch trample trounce unsettle uppercut wallop wash watch whack whip woo wrack wrap wrench zap
"""

# Verbs that may only lead up to a rule, and never with a Walker as their object.
# not a message
DEEDS = """
    accelerate adjust advance aim align announce appear arc arch arm assume awake awaken bandage bang bargain barrage
    barrel batten bear beg bend beseech bestow bleed blend bless block blossom blot bluff blur bolster bolt bore bound
    brace breathe brew bring brush buckle bud build bulge bulldoze bunch bundle burrow burst bustle cake call careen
    carve cascade cast catapult channel chisel chuck chug clamber clamp clasp climb cling close clot cloud clump
    coalesce coast coax coil collapse collide come command commune compose compress concentrate concoct condense conduct
    confer congeal conjure consume contort convulse cool count course cover cower cradle craft cram crank crash crawl
    crease creep crest crisscross cross crowd crumble crumple crust crystallise crystallize cup curdle curve cycle dab
    dart dash daub dawn declare deepen deliver delve demand descend detach detonate devour dig dilate dip direct discard
    discharge disgorge dispense display dissolve distend distort dive dodge don drag drape draw dredge drink drive drop
    duck dump ease eat elongate emanate embed embolden emboss emerge emit emote enact encase encourage enfold engage
    entwine erupt evoke excrete exert exhale exhibit exhort expand expel explode extend extrude exude fall fan fasten
    feast feed feint fester fetch find fire fish flake flaunt fleck fling flip float flock flood flop flounder flow
    flurry fly focus fog fold forge form fracture frame fray frost fumble funnel furl fuse gallop generate glaze glide
    gobble gorge graft grit grow gulp gush guzzle gyrate harden harness harvest hatch haul heap hearten heat heave heft
    hoist hold hop huddle hunker hurl hurry hurtle ice ignite imbibe imbue incant inflate infuse ingest inhale inject
    inscribe inspire intensify interpose invoke issue jam jerk jet juggle jump jut kindle knead knit knock knot lace
    land lap latch lather launch lay leak leap let level lie lift light line list load lob lodge loop loose loosen lope
    lug lunge lurch lurk maneuver manifest manoeuvre march marshal mass mat meditate melt mend mete mist mix mold mould
    mount mouth move muster narrate nestle nock nosh nurse nuzzle offer open orate order overflow overturn pack pad
    paddle paint parade parry pass patch pedal peel perch perform permeate pile pirouette pitch pivot plant plaster play
    plead plough plow pluck plume plummet plunge point poise pool pop pounce pour practice preach present press prime
    proclaim produce project promise prop propel protrude pry pucker puke pull pulsate pump puncture push put quaff
    quench race radiate raise rally rampage ravel reach read realign reassemble reattach rebound rebuild recall recoil
    recount redouble reel reform regrow reinforce rekindle reknit release remember renew reply reshape resonate respond
    rest retch retract rev reveal revel revolve ricochet ride riffle rifle rime rise rock rotate rouse run rupture sail
    salivate savor savour scale scamper scarf scatter scoop scour scrabble scramble scrawl screw scribble scrub sculpt
    scurry scuttle seal secrete seek send set sew shape sharpen shatter shear sheathe shift shove shovel show shrivel
    shrug shunt sidestep sidle sift signal sink sip sit skate sketch skid skim skitter slather sleet slide sling slink
    slip slither slog slump slurp smear smooth snake snarf sneak snip soar soften solidify somersault soothe sow span
    spew spill spiral spit splay splinter split spool spout spread spring sprinkle sprint sprout spurt square squat
    squirm squirt stack stagger stampede stand steady steel steer step stiffen stitch stoke stoop storm straighten
    strain streak stream strew stride string stroke struggle strum stuff stumble suck suffuse surface surge swamp swerve
    swig swill swim swing swivel swoon swoop tangle tell tend tense thaw thicken thread throw thrust tickle tighten tire
    topple trace trail traipse tramp transmit traverse tread trip trot trundle tuck tug tumble tunnel turn twine twist
    unclench uncoil uncork uncover uncurl undulate unfold unfurl unhinge unlatch unleash unload unpack unravel unroll
    unseal unsheathe unspool unstopper unveil unwind unwrap upend uproot urge use usher utter vault veer ventilate
    vibrate voice volley vomit wad wade wake wallow warp weave wedge weight weld well wheel whet whirl whisk widen wield
    wiggle wind wing wither wolf work wreak wreathe wrestle yank zip zoom
"""

# Verbs that change who is where, or has what. Flavour has none of them, so one that is missing here can cost a rule.
# not a message
CHANGES = """
    abduct alert banish barricade become bide carry cleanse clone confiscate copy corrode counter counterattack cure
    deflect destroy destruct disable disappear disarm dispel divide double drag duplicate erase expend extinguish filch
    forfeit forgo gain hide ignore infect keep last lose metamorphose morph multiply pay phase pickpocket pilfer
    polymorph possess prevent reanimate reappear redirect reflect reload remain remove resurrect retaliate retreat
    revive rob ruin shapeshift skip snatch snuff spare split stay steal submerge transform transmute use vanish withdraw
    work
"""

# Verbs whose object is the attack itself: what is thrown, swung, said or sent out.
# not a message
WIELDS = """
    aim blast bowl brandish breathe call carve channel chuck conjure deliver discharge disgorge drive emit exhale
    expel extend exude fart fire flail fling give heave heft hock huck hurl kick launch let level lob loose name open
    pick point pour project pump radiate read recite release say scatter send shed shoot sing sling spam speak spew spit
    spray sprout squirt sweep swing tell throw thrust toss trace uncoil unfold unleash unload unspool utter vomit wear
    weave whip whirl whisper wield yeet
"""

# Verbs of taking something up.
# not a message
FETCHES = """
    draw pluck pull rip tear whip wrench yank
"""

# Parts of the place that matter in a fight.
# not a message
FIXTURES = """
    barricade boat brazier candle ceiling chandelier door doorway gate gong ladder lamp lever lock pit portal roof
    rope stair trapdoor tunnel watch
"""

# Verbs that leave their object broken or gone.
# not a message
RUINS = """
    bend break burn crack crush cut devour dissolve drain eat foul jam melt rust shatter shred smash snap sunder
    suppress swallow take tear
"""

# What a foe can act on and leave the game as it was.
# not a message
UNHARMED = """
    aim air attack blast bolt boulder breath color colour curse dirt dust earth ember feet fist flagstone flesh floor
    foot gravel ground head hex life look mud name rock sand shove song spell step stone swing tune wind
"""

# Two of these in a list are two attacks.
# not a message
ATTACKS = """
    attack bite claw gore hoof kick punch slam slash stab sting stomp swipe tail tusk
"""

# People whom the rules cannot single out.
# not a message
PEOPLE = """
    bearer bystander bystanders children civilian civilians dwarf dwarves elf elves familiar halfling halflings
    humans kin owner prisoner prisoners rider undead villager villagers wearer wielder
"""

# What a GM may think of a move.
# not a message
OPINIONS = """
    adorable amazing awful beautiful creepy cute delighted disgusting dramatic dreadful embarrassing fancy foul gross
    happy hideous horrible horrid horrifying humiliating loud messy nasty nice painful personal pleasant pleased pretty
    proud revolting rude sad scary smug sorry subtle terrible ugly undignified unpleasant unsettling vile weird
"""

# Bodies, weapons, stuff and scenery. None of them is a Walker.
# not a message
THINGS = """
    abdomen acid acorn agony aid air ale altar amulet anchor anger ankle antler anvil apple apron arrow arrowhead ash
    aura autumn avalanche awe axe back ball banner barb bat battleaxe beak beard bee beetle bell bellows belly berry
    bile bird bladder blade blizzard blood body bog boiler bomb bone book bottle boulder bracken brain bramble branch
    brass brazier breast breath breeze briar brick brine broadsword bronze brow bug bulk caltrop cannon cannonball cape
    carapace carrion cart cauldron cave cavern ceiling censer chain chalice chamber charm chest choir chord chorus
    cinder cinders clay cleaver cloak cloth coal cog cold collar column combo comet cone contempt copper coral core
    corner corpse courage crescent crossbow crown crypt crystal cudgel curse cutlass dagger dark darkness dart debris
    deep defiance delight desire despair dew dirge dirt disc disk distance doll door doubt draught dread dream ear earth
    edge egg elixir ember energy engine fang fangs fat fear feather feet fence fern fiddle filth fin finger fireball
    firelight fist flame flask flesh floor flower flute foot footing force forehead foreleg forepaw forest fork fountain
    frenzy fruit fungus fur furnace fury gale gas gate gauntlet gear gem geyser ghost gill glaive glass glee glob glove
    glyph gob gout grace grass grave gravel gravestone greataxe greatsword grenade grog ground grub guilt gullet gust
    hair halberd hall halo hand handful harp hat hate hatred haunch haymaker haze head heart heather hedge heel help
    herb herd hex hide hill hilt honey hood hoof hooves hornet horror hump hunger hurricane hymn ichor icicle idol
    impact incense ink insect intrusion ire iron ivory jaw joint joke jowl kelp knives knuckle ladle lake landslide
    laughter lava leaf leaves leech leg lid life lightning limb lip liquid locust log longbow longsword lullaby lung
    lungful lute lyre mace machine madness maggot magic magma malice mandible mane mantle marble marrow mask mast maw
    mead meadow mean meat melody memory metal meteor miasma mind mire mirror missile moon moonlight morningstar moss
    mote moth mountain mouthful muck mud murk muscle mushroom music musk musket muzzle nausea neck needle nerve nest net
    night nightmare noise nostril note oil orb pain palm path pebble petal phantom pike pillar pincer pine pistol piston
    pit plank plate pod poison pollen pore potion powder prayer presence pride proboscis psyche puddle pus pyre
    quicksand quill rafter rag rapier rat ray reed reflex rib ribbon ridge rigging river road robe rod rodent rope rot
    rubble rump rune rust saber sabre saliva salt sand sap scalp scimitar scorn scythe sea seaweed sermon serpent shadow
    shaft shard sheen sheet shell shockwave shortbow shortsword shot shrapnel sickle side sigil silence silk silver
    sinew skin skull sky slab sleeve slime sludge slug smog snot snout snow soil song soul specter spectre speed spell
    sphere spider spine spinneret spirit spittle spore staff stair stake star stem stench stinger stomach straw street
    strength strip stump summer sun sunlight surf sword syrup table tail talon tar teeth temper tendril tentacle terror
    thicket thorn thought throat throne thumb thunderclap tide timber toe tomb tome tongue tonic tooth torrent torso
    tree tremor trident triumph trotter truffle trunk tuft tune tusk twig undergrowth valley vapor vapour veil vein
    venom vial vine visage vision vortex wall wand ward warhammer wasp water wax weapon web webbing weed whirlpool
    whirlwind whisker will willow window wine winter wood woods word worm wound wraith wrath wrist
"""

# What of a Walker's can be spoken of with no fear that it is taken or broken.
# not a message
OF_A_WALKER = """
    ankle arm back backside belly blood body bone brain breath brow calf cheek chest chin confidence courage desire
    dignity direction doubt dream ear ego elbow eye face failing failure father fear feeling feet finger flesh foot
    forehead gaze groin gut hair hand head heart heel hip honor honour jaw kidney knee kneecap leg limb lip lung memory
    mind mother mouth name neck nerve nose past pride psyche resolve rib secret sense senses shadow shame shin shoulder
    side sin skin skull soul spine stomach teeth temple thigh thought throat toe vein voice waist way wrist
"""

# What of a Walker's is not spoken of unless something befalls it.
# not a message
GEAR = """
    ammo ammunition amulet armor armour arrow axe backpack bag belt blade boot bow buckler cloak coin dagger focus food
    gear gold gun helm helmet item key lamp lantern light loot magic map money mount pack pocket potion pouch power
    purse quiver ration relic ring rope scroll shield spear spell staff supply sword torch treasure wand weapon
"""

# Conditions that need no capital and no terms to be known as one.
# not a message
STATES = """
    ablaze aflame afraid agonized alight ashamed asleep awed banished befuddled beguiled bewildered bewitched bleeding
    blighted blind blinded bound branded bruised burned burning burnt captivated caught charmed chilled choked choking
    clumsy compelled confused constricted controlled corroded corrupted coughing cowed crippled cursed dazed dazzled
    deaf deafened demoralised demoralized disarmed diseased disheartened disoriented distracted dizzy dominated doomed
    drained drenched drowning drowsy drunk embarrassed enchanted enfeebled engulfed enraged ensnared entangled
    enthralled entranced envenomed exhausted exposed fascinated fatigued feverish flustered frightened frostbitten
    frozen grabbed grappled groggy hampered haunted held helpless hexed hidden hobbled hooked horrified humiliated
    hypnotised hypnotized immobilised immobilized impaired incapacitated infected infested intimidated invisible lame
    maddened marked mesmerised mesmerized mute nauseated nauseous netted numb numbed panicked paralysed paralyzed
    petrified pinned poisoned possessed prone rattled reeling restrained rooted scared scorched seized shaken shaking
    shamed shivering shocked sick sickened silenced singed sleepy slimed slow slowed sluggish snared soaked spellbound
    spooked staggered startled stricken stuck stunned stupefied suffocating swallowed tangled terrified tired trapped
    trembling unbalanced unconscious unnerved vulnerable weak weakened webbed winded woozy wounded
"""
