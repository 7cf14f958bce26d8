# Hunts what is hostile nearby with the weapon in hand, bandaging as it fights.
name: warrior
instincts:
  - name: cure
    pinned: true
    when: me.poisoned
    do:
      - first:
          - drink: cure potion
          - bandage: me

  - name: survive
    pinned: true
    when: me.hits_percent < 40 and not me.dead
    until: me.hits_percent > 65 or me.dead
    do:
      - drink: heal potion

  - name: patch up
    when: me.hits_percent < 90 and not me.dead
    do:
      - bandage: me

  - name: fall back
    when: me.hits_percent < 40 and nearest(hostiles, within=2)
    do:
      - flee: {away_from: it, tiles: 5}

  - name: catch breath
    when: me.stamina_percent < 25
    do:
      - drink: refresh potion

  - name: strike back
    when: nearest(hostiles, within=1) and not (opponent and opponent.distance <= 1)
    do:
      - attack: it

  - name: hunt
    when: me.hits_percent > 65 and nearest(hostiles, within=8) and it.distance > 1
    do:
      - attack: it
      - goto: it
