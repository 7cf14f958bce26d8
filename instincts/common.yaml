# Routines that the shipped stacks share. To change them for every stack, copy this file to the
# instincts folder of your home.
variables:
  last complaint: text
routines:
  # Says a thing once, however often it goes wrong.
  complain:
    takes: {words: text}
    do:
      - if: words != last_complaint
        then:
          - set: {last complaint: "{words}"}
          - alert: "{words}"

  check bandages:
    - if: count(bandage) > 0
      else: # or a shut pouch hides the count
        - alert: I have no bandages.

  check weapon:
    - wait: {time: 5s, until: wielded} # a potion or a spell empties the hands for a moment
    - if: not wielded and not me.dead
      then:
        - alert: I have no weapon in hand.

  buy bandages:
    - try: {restock: {gold: 300}}
    - complain: The bank is out of bandages.
    - try:
        - goto: the healer
        - buy: {up_to: {bandage: 50}}

  # Heals as fast as it can, and runs if it cannot.
  stay alive:
    - first:
        - drink: heal potion
        - if: not nearest(hostiles, within=3) # a blow would ruin the spell
          then: {cast: greater heal}
        - if: nearest(hostiles, where=it.war)
          then: {flee: {tiles: 12}}

  # Walks up to a thing. One that it cannot reach is left alone for a while.
  approach:
    takes: {goal: thing}
    do:
      - goto: goal
        on_failure:
          - ignore: {thing: goal, for: 1m}
          - fail: "{failure}"

  engage:
    takes: {foe: mobile}
    do:
      - try: {attack: foe} # it may be behind a wall
      - approach: foe
      - attack: foe
      - wait: {time: 10s, until: not foe or foe.dead or foe.distance > 1}

  plunder:
    takes: {remains: item}
    do:
      - approach: remains
      - loot: {from: remains, take: [gold, gems, all reagents, potions, bandage]}

  recall to:
    takes: {rune: text}
    do:
      - try: {keep_distance: 8} # a blow would ruin the spell
      - recall: "{rune}"
        on_failure:
          - first:
              - recall: {to: "{rune}", by: charge}
              - recall: {to: "{rune}", by: sacred journey}
              - fail: "{failure}"

  come back to life:
    - alert: I have died.
    - repeat: {while: me.dead}
      do:
        - resurrect:
          on_failure:
            - complain: "I am still a ghost: {failure}"
            - wait: 5s

  # With `holds: [legs, hands, voice]`, nothing weaker runs until you have found a healer.
  lie dead:
    - wait: {time: 1h, until: not me.dead}
