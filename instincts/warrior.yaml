# Fights what is hostile nearby with the weapon in hand, and keeps a bandage going while it is hurt.
# It needs bandages, and drinks heal, cure and refresh potions if it has them.
name: warrior
include: [common]
instincts:
  - name: cure
    pinned: true
    when: me.poisoned
    do:
      - cure: me

  - name: survive
    pinned: true
    when: me.hits_percent < 50 and not me.dead
    do:
      - drink: heal potion

  - name: dead
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - lie dead

  # A bandage takes seconds, and needs neither the legs nor the weapon's hand meanwhile.
  - name: patch up
    when: me.hits_percent < 90
    do:
      - bandage: me

  # Out of reach, the bandage does not slip.
  - name: fall back
    when: me.hits_percent < 40 and nearest(hostiles, within=3)
    do:
      - flee: {tiles: 6}

  - name: catch breath
    when: me.stamina_percent < 25
    do:
      - drink: refresh potion

  - name: strike back
    when: nearest(hostiles, within=1) and not (opponent and opponent.distance <= 1)
    do:
      - attack: it

  - name: hunt
    when: >
      me.hits_percent > 65 and count(bandage) > 0
      and nearest(hostiles, within=8, where=it.in_sight)
    do:
      - engage: it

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
