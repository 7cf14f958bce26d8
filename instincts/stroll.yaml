# Ambles round a small square from where you stand, and answers a greeting. It starts no fight.
name: stroll
instincts:
  - name: keep safe
    pinned: true
    when: nearest(hostiles, within=4)
    do:
      - try:
          - flee: {away_from: it, tiles: 10}
      - signal: something hostile came near
    cooldown: 1s

  - name: patch up
    when: me.hits_percent < 80 and not me.dead
    do:
      - first:
          - bandage: me
          - drink: heal potion
          - cast: heal

  - name: greet
    when: heard("hail") or heard("hello")
    cooldown: 10s
    holds: [legs] # stand still to talk
    do:
      - wait: 650ms
      - say: Well met, {it.name}.
      - wait: 2s

  - name: muse
    when: idle
    cooldown: 2m
    do:
      - emote: looks around curiously

  - name: amble
    when: idle
    cooldown: 5s
    let:
      x: me.x
      y: me.y
    do:
      - try: [goto: {place: [x + 5, y], within: 1, run: no}]
      - wait: 3s
      - try: [goto: {place: [x + 5, y + 5], within: 1, run: no}]
      - wait: 3s
      - try: [goto: {place: [x, y + 5], within: 1, run: no}]
      - wait: 3s
      - goto: {place: [x, y], run: no}
