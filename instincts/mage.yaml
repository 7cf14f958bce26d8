# Fights with magery from a distance, and keeps enough mana to heal.
name: mage
instincts:
  - name: cure
    pinned: true
    when: me.poisoned
    do:
      - first:
          - drink: cure potion
          - cast: cure

  - name: survive
    pinned: true
    when: me.hits_percent < 50 and not me.dead
    until: me.hits_percent > 80 or me.dead
    do:
      - first:
          - drink: heal potion
          - cast: greater heal
          - flee: {tiles: 8}

  # A blow ruins a spell, so there is no point in casting within reach of one.
  - name: keep away
    when: nearest(hostiles, within=1)
    do:
      - flee: {away_from: it, tiles: 6}

  - name: top up
    when: me.hits_percent < 80 and not me.dead
    do:
      - first:
          - cast: greater heal
          - cast: heal

  - name: blast
    when: me.mana >= 25 and nearest(hostiles, within=9)
    do:
      - first:
          - cast: {spell: lightning, at: it}
          - cast: {spell: fireball, at: it}
          - cast: {spell: magic arrow, at: it}
