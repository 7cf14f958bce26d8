# Fights through its pets: sets them on what is hostile, heals them, and stays out of reach itself.
name: tamer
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

  - name: set them on
    when: count(pets) > 0 and nearest(hostiles, within=9)
    once: true # for each foe
    cooldown: 2s
    do:
      - command: {order: kill, at: it}

  - name: keep away
    when: count(pets) > 0 and nearest(hostiles, within=1)
    cooldown: 3s
    do:
      - keep_distance: 3

  - name: tend
    when: most_wounded(pets, within=10, where=it.hits_percent < 75 or it.poisoned)
    do:
      - if: count(bandage) > 0
        then:
          - goto: {place: it, within: 2}
      - heal: it

  - name: patch up
    when: me.hits_percent < 80 and not me.dead
    do:
      - heal: me

  - name: call them back
    when: count(pets) > 0 and count(hostiles, within=12) == 0
    once: true
    do:
      - command: follow

  - name: loot
    when: count(hostiles, within=8) == 0 and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: feed
    when: count(pet food) > 0 and nearest(pets, within=2)
    cooldown: 20m
    do:
      - feed: it
