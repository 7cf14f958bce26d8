# Fights through its pets: sets them on what is hostile, heals them, and stays out of reach itself.
# It needs a pet, and bandages or magery.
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

  - name: dead
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - lie dead

  # Pets that are fighting are left to finish. One that disobeys is told again.
  - name: set them on
    when: >
      count(pets) > 0 and count(pets, where=it.war) == 0
      and nearest(hostiles, within=9, where=it.in_sight)
    cooldown: 2s
    do:
      - command: {order: kill, at: it}

  - name: call for help
    when: count(pets) > 0 and nearest(hostiles, within=1)
    cooldown: 10s
    do:
      - command: {order: kill, at: it}

  - name: keep away
    when: nearest(hostiles, within=1)
    cooldown: 1s
    do:
      - keep_distance: 4

  - name: tend
    when: most_wounded(pets, within=12, where=it.hits_percent < 75 or it.poisoned)
    do:
      - if: count(bandage) > 0
        then:
          - try: {goto: it}
      - heal: it

  - name: patch up
    when: me.hits_percent < 80
    do:
      - heal: me

  - name: call them back
    when: count(pets) > 0 and not nearest(hostiles, within=14)
    once: true
    do:
      - command: follow

  - name: loot
    when: not nearest(hostiles, within=8) and nearest(corpses, within=12)
    do:
      - plunder: it

  - name: feed
    when: count(pet food) > 0 and nearest(pets, within=2)
    cooldown: 20m
    do:
      - feed: it

  - name: no pet
    when: count(pets) == 0 and not me.mounted
    once: true
    do:
      - wait: {time: 5s, until: count(pets) > 0} # it may only have fallen behind
      - if: count(pets) == 0
        then:
          - alert: I have no living pet in sight.

  - name: no bandages
    when: not me.dead
    once: true
    do:
      - check bandages
