# For a party of characters in a town's file: they keep together, and each acts on what any sees.
# It wants a weapon in hand, and bandages.
name: adventurer
include: [common]
instincts:
  - name: survive
    pinned: true
    when: me.hits_percent < 35 and not me.dead
    until: me.hits_percent > 60 or me.dead
    do:
      - stay alive

  - name: find a healer
    when: me.dead
    cooldown: 1m
    do:
      - try: {visit: the healer}
      - try: resurrect

  - name: tend
    when: most_wounded([me, mates], where=it.hits_percent < 60) and count(bandage) > 0
    do:
      - if: it.distance > 1
        then:
          - rejoin: it
          - goto: it
      - bandage: it

  - name: fight
    when: nearest(foes, where=not leader or distance(it, leader) <= 20) and not me.dead
    do:
      - rejoin: it
      - engage: it

  - name: day # the leader makes for the party's goal, and the rest keep with it
    when: restless
    do:
      - go_about
