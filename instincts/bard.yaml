# Lets monsters kill each other: provokes any two, calms one that comes too near, and loots.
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

  - name: patch up
    when: me.hits_percent < 85 and not me.dead
    do:
      - bandage: me

  - name: keep away
    when: nearest(hostiles, within=1)
    do:
      - keep_distance: 5

  - name: provoke
    when: nearest(hostiles, within=9) and count(hostiles, within=9) >= 2
    cooldown: 10s
    do:
      - provoke: it

  - name: calm
    when: nearest(hostiles, within=4) and count(hostiles, within=9) == 1
    cooldown: 10s
    do:
      - peace: it

  - name: loot
    when: count(hostiles, within=4) == 0 and nearest(corpses, within=12)
    do:
      - plunder: it
