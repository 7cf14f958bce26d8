# Crawls a dungeon with a weapon: explores, fights, heals and loots, and tells you who comes.
# It recalls out when nearly dead, laden or out of bandages, heals, and stops.
# It needs bandages, and a rune or runebook entry called `home`.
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

  # It stops, since to go back unarmed for the corpse would be to die again.
  - name: come back
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - come back to life
      - set: {out: false}
      - stop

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
        else: # also when they could only be in a pouch that was never opened
          - recall to: home
          - set: {out: true}
          - alert: I am laden or out of bandages, and have recalled home.
    on_failure:
      - complain: "I cannot get home: {failure}"

  - name: loot
    when: >
      not out and me.hits_percent > 50
      and not nearest(hostiles, within=3) and nearest(corpses, within=12)
    holds: [legs]
    do:
      - plunder: it

  - name: fight
    when: not out and me.hits_percent > 80 and count(bandage) > 0 and nearest(hostiles, within=10)
    holds: [legs]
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
          - alert: I see no rune or runebook, so I may have no way out.
