# Lets monsters kill each other: provokes any two, calms the one that is left, and loots.
# It needs an instrument in the backpack.
name: bard
include: [common]
instincts:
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

  - name: dead
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - lie dead

  - name: patch up
    when: me.hits_percent < 85
    do:
      - bandage: me

  - name: keep away
    when: nearest(hostiles, within=1, where=it.war)
    do:
      - keep_distance: 5

  - name: provoke
    when: >
      count(hostiles, within=9, where=it.in_sight) >= 2
      and nearest(hostiles, within=9, where=it.in_sight)
    cooldown: 10s
    do:
      - provoke: it

  - name: calm
    when: >
      count(hostiles, within=9, where=it.in_sight) == 1
      and nearest(hostiles, within=6, where=it.war and it.in_sight)
    do:
      - peace: it

  - name: loot
    when: not nearest(hostiles, where=it.war) and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: no instrument
    when: not me.dead
    once: true
    do:
      - if: count(instruments) > 0
        else: # or a shut pouch hides the count
          - alert: I have no instrument.
