# Keeps a party and its own pets alive, the worst off first, and stays near them.
# To heal others too, name them: `friends: [Name, Other]`.
name: healer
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

  - name: keep away
    when: nearest(hostiles, within=1)
    cooldown: 2s
    do:
      - keep_distance: 4

  - name: save
    when: most_wounded([friends, pets], within=10, where=it.hits_percent < 50)
    do:
      - first:
          - heal: {who: it, by: spell}
          - heal: it

  - name: cure others
    when: nearest([friends, pets], within=10, where=it.poisoned)
    do:
      - cure: it

  - name: mend
    when: most_wounded([me, friends, pets], within=10, where=it.hits_percent < 85)
    do:
      - heal: it

  - name: keep up
    when: nearest(party) and it.distance > 5
    do:
      - goto: {place: it, within: 3}

  - name: gather mana
    when: me.mana_percent < 50 and count(hostiles, within=6) == 0
    cooldown: 10s
    do:
      - meditate: 90
