# Routines that the shipped stacks share. To change them for every stack, copy this file to the
# instincts folder of your home.
routines:
  # Heals as fast as it can, and runs if it cannot.
  stay alive:
    - first:
        - drink: heal potion
        - cast: greater heal
        - flee: {tiles: 8}

  engage:
    takes: {foe: mobile}
    do:
      - attack: foe
      - goto: foe

  plunder:
    takes: {remains: item}
    do:
      - goto: remains
        on_failure:
          - ignore: {thing: remains, for: 2m}
          - fail: "{failure}"
      - loot: {from: remains, take: [gold, gems, all reagents, potions, bandage]}

  # By spell if it can, else by one of the runebook's charges.
  recall to:
    takes: {rune: text}
    do:
      - first:
          - recall: "{rune}"
          - recall: {to: "{rune}", by: charge}

  come back to life:
    - resurrect
    - alert: I died, and have been resurrected.
