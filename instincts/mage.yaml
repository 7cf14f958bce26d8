# Fights with magery from a distance, and keeps enough mana to heal.
# It needs a spellbook and reagents.
name: mage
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
    until: me.hits_percent > 80 or me.dead
    do:
      - stay alive

  - name: dead
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - lie dead

  # A blow ruins a spell, so there is no point in casting within reach of one.
  - name: keep away
    when: nearest(hostiles, within=2)
    do:
      - keep_distance: 8

  - name: top up
    when: me.hits_percent < 80
    do:
      - first:
          - cast: greater heal
          - cast: heal

  - name: blast
    when: me.mana >= 25 and nearest(hostiles, within=9, where=it.in_sight)
    do:
      - first:
          - cast: {spell: lightning, at: it}
          - cast: {spell: fireball, at: it}
          - cast: {spell: magic arrow, at: it}

  - name: gather mana
    when: me.mana_percent < 50 and not nearest(hostiles, within=9, where=it.in_sight)
    cooldown: 10s
    do:
      - meditate: 90

  - name: cannot cast
    when: message(502630, 500015) # "More reagents are needed", "You do not have that spell"
    cooldown: 1h
    do:
      - alert: I lack a reagent or a spell.
