# An evening's hunting with a weapon: it kills and loots, walks to the bank when it is rich or out
# of bandages, and comes back.
# Before you start, walk past a banker, and type `@place hunting ground` where it should hunt.
name: hunter
include: [common]
variables:
  purse: 1500 # it banks when it carries this much gold
  radius: 20 # of the hunting ground
instincts:
  - name: cure
    pinned: true
    when: me.poisoned
    do:
      - cure: me

  - name: survive
    pinned: true
    when: me.hits_percent < 40 and not me.dead
    until: me.hits_percent > 65 or me.dead
    do:
      - first:
          - drink: heal potion
          - flee: {tiles: 8}

  - name: come back
    when: me.dead
    do:
      - come back to life

  - name: patch up
    when: me.hits_percent < 90 and not me.dead
    do:
      - bandage: me

  - name: strike back
    when: nearest(hostiles, within=1) and not (opponent and opponent.distance <= 1)
    do:
      - attack: it

  - name: fetch my things
    when: me.has_corpse and not me.dead
    cooldown: 10s
    do:
      - wait: {time: 60s, until: me.hits_percent > 50}
      - recover

  - name: ask the way
    when: not near("hunting ground", within=9999)
    once: true
    do:
      - alert: Type `@place hunting ground` where I should hunt.

  - name: errands
    when: count(bandage) < 10 or me.gold >= purse or me.weight_percent > 85
    cooldown: 2m
    do:
      - goto: the bank
      - bank: {deposit: [gold, gems, all reagents]}
      - restock: {bandage: 50}
        on_failure:
          - restock: {gold: 300}
          - goto: the healer
          - buy: {up_to: {bandage: 50}}
      - try:
          - restock: {heal potion: 5, cure potion: 3}
    on_failure:
      - alert: "The errands went wrong: {failure}"

  - name: loot
    when: count(hostiles, within=2) == 0 and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: hunt
    when: >
      me.hits_percent > 65 and count(bandage) > 0
      and nearest(hostiles, within=12, where=distance("hunting ground", other=it) <= radius + 5)
    until: me.hits_percent < 50 or me.dead or (opponent and opponent != it)
    do:
      - engage: it

  - name: roam
    when: me.hits_percent > 65 and count(bandage) > 0 and not me.dead
    do:
      - explore: {around: hunting ground, radius: radius}
