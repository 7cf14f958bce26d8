# Crawls a dungeon with a weapon: explores, fights, heals and loots, and tells you who comes.
# Nearly dead, laden or out of bandages, it recalls to the rune `home`, heals, and stops.
name: dungeon
include: [common]
variables:
  out: false # it has recalled
instincts:
  - name: escape
    pinned: true
    when: me.hits_percent < 25 and not me.dead and not out
    cooldown: 2s
    do:
      - try: {drink: heal potion}
      - recall to: home
      - set: {out: true}
      - alert: I was nearly dead, and have recalled home.
    on_failure:
      - complain: "I cannot get home: {failure}"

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
    holds: [legs, hands, voice]
    do:
      - come back to life
      - set: {out: false}
      - stop # the corpse is left to you

  - name: patch up
    when: me.hits_percent < 90
    do:
      - bandage: me

  - name: watch
    when: newcomer(people, except=friends, where=it.notoriety != invulnerable) and not out
    do:
      - alert: "{it.name} has come, {it.distance} tiles away."

  - name: strike back
    when: nearest(hostiles, within=1) and not (opponent and opponent.distance <= 1)
    do:
      - attack: it

  - name: rest
    when: out and me.hits_percent > 70 and not me.poisoned
    do:
      - set: {out: false}
      - stop

  - name: go home
    when: not out and not me.dead and not nearest(hostiles, within=3)
    cooldown: 30s
    do:
      - if: me.weight_percent < 90 and count(bandage) > 0
        else: # or a shut pouch hides the count
          - recall to: home
          - set: {out: true}
          - alert: I am home, laden or out of bandages.
    on_failure:
      - complain: "I cannot get home: {failure}"

  - name: loot
    when: >
      not out and me.hits_percent > 50
      and not nearest(hostiles, within=3) and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: fight
    when: not out and me.hits_percent > 80 and count(bandage) > 0 and nearest(hostiles, within=10)
    do:
      - engage: it

  - name: explore
    when: not out and me.hits_percent > 80 and count(bandage) > 0
    do:
      - explore

  - name: no rune
    when: not me.dead
    once: true
    do:
      - if: count([rune, runebook]) > 0
        else:
          - alert: I see no rune or runebook.
