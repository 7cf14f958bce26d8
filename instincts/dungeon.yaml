# Crawls a dungeon with a weapon: explores, fights and loots, and recalls out when nearly dead.
# It needs a rune or runebook entry called `home`. Once it is home and healed, it stops.
name: dungeon
include: [common]
variables:
  out: false # it has recalled
instincts:
  - name: escape
    pinned: true
    when: me.hits_percent < 25 and not me.dead and not out
    do:
      - try:
          - drink: heal potion
      - try: # a blow would ruin the spell
          - keep_distance: 8
      - recall to: home
      - set: {out: true}
      - alert: I was nearly dead, and have recalled home.

  - name: cure
    pinned: true
    when: me.poisoned
    do:
      - cure: me

  - name: survive
    pinned: true
    when: me.hits_percent < 45 and not me.dead
    until: me.hits_percent > 70 or me.dead
    do:
      - stay alive

  - name: come back
    when: me.dead
    do:
      - come back to life
      - stop

  - name: patch up
    when: me.hits_percent < 90 and not me.dead
    do:
      - bandage: me

  - name: watch
    when: newcomer(people, except=friends, where=it.notoriety != invulnerable)
    do:
      - alert: "{it.name} has come, {it.distance} tiles away."

  - name: strike back
    when: nearest(hostiles, within=1) and not (opponent and opponent.distance <= 1)
    do:
      - attack: it

  - name: rest
    when: out and me.hits_percent > 70
    do:
      - set: {out: false}
      - stop

  - name: go home laden
    when: me.weight_percent > 90 and not out and count(hostiles, within=5) == 0
    do:
      - recall to: home
      - set: {out: true}
      - alert: My pack is full, and I have recalled home.

  - name: loot
    when: not out and count(hostiles, within=3) == 0 and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: fight
    when: not out and me.hits_percent > 65 and nearest(hostiles, within=10)
    until: me.hits_percent < 50 or me.dead or (opponent and opponent != it)
    do:
      - engage: it

  - name: explore
    when: not out and me.hits_percent > 80 and not me.dead
    do:
      - explore
