# Kills and loots with a weapon, walks to the bank when rich or short of bandages, and comes back.
# First walk past a banker and a healer, and type `@place hunting ground`.
name: hunter
include: [common]
variables:
  purse: 1500 # gold to bank at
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
      - stay alive

  - name: come back
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - come back to life

  - name: patch up
    when: me.hits_percent < 90
    do:
      - bandage: me

  - name: strike back
    when: nearest(hostiles, within=1) and not (opponent and opponent.distance <= 1)
    do:
      - attack: it

  - name: fetch my things
    when: me.has_corpse and me.hits_percent > 65
    cooldown: 30s
    do:
      - recover
    on_failure:
      - complain: "I lack some of my things: {failure}"

  - name: errands
    when: not me.dead
    cooldown: 2m
    do:
      - if: count(bandage) >= 10 and me.gold < purse and me.weight_percent < 85
        else: # or a shut pouch hides the count
          - goto: the bank
          - bank:
              deposit: [gold, gems, all reagents, potions]
              keep: {gold: 300, heal potion: 5, cure potion: 3}
          - try: {restock: {heal potion: 5, cure potion: 3}}
          - restock: {bandage: 50}
            on_failure: buy bandages
    on_failure:
      - complain: "I cannot do my errands: {failure}"

  - name: loot
    when: me.hits_percent > 50 and not nearest(hostiles, within=2) and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: hunt
    when: >
      me.hits_percent > 65 and count(bandage) > 0 and wielded
      and nearest(hostiles, within=12, where=distance("hunting ground", other=it) <= radius + 5)
    do:
      - engage: it

  - name: roam
    when: me.hits_percent > 65 and count(bandage) > 0 and wielded
    do:
      - explore: {around: hunting ground, radius: radius}

  - name: ask the way
    when: not near("hunting ground", within=9999)
    once: true
    do:
      - alert: Type `@place hunting ground` where I should hunt.

  - name: no bandages
    when: not me.dead
    once: true
    do:
      - check bandages

  - name: no weapon
    when: not wielded and not me.dead and not me.has_corpse
    once: true
    do:
      - check weapon
