"""Tarnished Tale's events in words."""

_ROLL = "[who#: {sum}; rolled {face}]"
_CONTEST = "[who#: {sum}; rolled {face}, margin {margin}[whom# against {against}]]: [success?success][success!failure]."

WORDING = {
    # Checks and initiative.
    "check": "[who~{who} checks {skill}" + _ROLL + ": [success?pass][success!fail].]",
    "contests": "[who#{who} [tied?is tied, and ]contests with {sum}; rolled {face}: margin {margin}.]",
    # `whom` is a rival. Older saved fights have `contests` with the key `tied` instead.
    "tied": "[who#[whom*{who} is tied, and contests with {sum}; rolled {face}: margin {margin}.]]",
    "wins": "{who} wins the contest.",
    "initiative": "[who#{who} checks {sum}; rolled {face}: [success?pass, so {score} ([aptitude?{aptitude}]"
    "[aptitude!Intuition])][success!fail, so {score}[zero! (half [aptitude?{aptitude}][aptitude!Intuition])]].]",
    "order": "The order: {others}.",
    "rolls_anew": "[gm#Initiative is rolled anew, for the next round.]",
    "clock": "The GM moves the clock by {seconds:+} seconds.",
    # Before combat is joined.
    "maneuver": "A maneuver phase opens. In hiding: {others}.",
    "unnoticed": "Another maneuver round. Still unnoticed: {others}.",
    "overlooked": "[gm#Nobody will be noticed after this maneuver round.]",
    "noticed": "Noticed, and so without surprise: {others}.",
    "surprise": "A surprise round, of [actions?{actions} actions][actions!one action] each, for {others}.",
    "surprise_action": "Surprise gives [actions?{actions} actions][actions!one action] at once to {others}.",
    # Actions.
    "attack": "{who} attacks {whom}[who~ with {weapon}]" + _ROLL + ": [success?hit][success!miss].",
    "dodge": "{who} dodges" + _CONTEST,
    "block": "{who} blocks" + _CONTEST,
    "sponge": "{who} tries to sponge it" + _ROLL + ": [success?success][success!failure].",
    "undefended": "{who} cannot respond.",
    "damage": "[who#Damage {dice}: {sum}.]",
    "healing": "[who#Healing {dice}: {sum}.]",
    "stops": "[who#The response of {who} stops {amount} of it.]",
    "uses": "{who} uses a trait[who~, {trait}][whom?, on {whom}][all?, on every enemy].",
    "withstands": "{who} withstands it.",
    "resistance": "[who~{who} [more?is vulnerable to][more![all?is immune to][all!resists]] {damage}"
    "[who#: {amount:+} damage].]",
    "pushed": "{who} is driven back, and is far.",
    "pushed_to": "{who} is driven back[who# to {cell}].",
    "at_the_edge": "{who} is driven toward a pit.",
    "free_attack": "{who} gets a free attack on {whom}.",
    "strays": "The shot of {who} strays, and strikes {whom}.",
    "stays_hidden": "[who#{who} is hidden, although in sight.]",
    "spotted": "{who} is spotted.",
    "position": "{who} gains an advantageous position.",
    "cover": "{who} takes cover.",
    "falls_back": "{who} falls back, and is far.",
    "closes": "[who*{who} closes in[whom* on {whom}].]",
    "handles": "{who} handles something[who~: {text}].",
    "aids": "{who} tends {whom}.",
    "holds": "[who~{who} holds an action[who#: {deed}[whom? at {whom}][cell? to {cell}]"
    "[text?, when {text} (the GM triggers it)]"
    "[cells?, when [others?{others}][others!any enemy] enters {cells}]"
    "[sign?, when [others?{others}][others!any enemy] {sign}]].]",
    "fires": "{who} takes a reserved action.",
    "forestalled": "That leaves {who} nothing to do with the action.",
    "forfeits": "[who~{who} forfeits [many?the reserved actions][many!a reserved action].]",
    # Wounds.
    "loses": "{who} [amount?is hurt][amount!is unhurt][who#[amount?: {amount} damage, now {hp} of {most} HP]].",
    "regains": "{who} is healed[who#: regains {amount} HP, now {hp} of {most}].",
    "stable": "{who} is stable.",
    # Endings.
    "offers_surrender": "Combat halts for an offer of surrender from {others}[who*, made by {who}].",
    "accepts": "{who} accepts the surrender.",
    "refuses": "{who} refuses the surrender, and combat resumes.",
    "retreats": "A retreat begins[who*, called by {who}]: {others}.",
    "lead": "The lead of {others} is {lead}.",
    "caught": "Caught: {others}.",
    # The same four, when the players can see none of those who are leaving.
    "offers_surrender_unseen": "{who} offers to surrender[gm#[many?, with the whole side]].",
    "retreats_unseen": "{who} flees[gm#[many?, with the whole side]].",
    "lead_unseen": "{who} has a lead of {lead}[away?, and escapes].",
    "caught_unseen": "{who} is caught[gm#[many?, with the whole side]].",
    "releases": "{who} lets them go.",
    "escape": "The GM grants an immediate escape.",
    "carried": "{who} is carried away.",
}
