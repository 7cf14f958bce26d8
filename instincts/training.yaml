# Trains magery and hiding, and meditation along the way, until both reach `goal`.
# Copy it and add an instinct like `hiding` for any other skill.
name: training
include: [common]
variables:
  goal: 90 # higher magery takes spells that do harm
instincts:
  - name: survive
    pinned: true
    when: me.hits_percent < 60 and not me.dead
    until: me.hits_percent > 85 or me.dead
    do:
      - stay alive

  - name: dead
    when: me.dead
    holds: [legs, hands, voice]
    do:
      - lie dead

  - name: finish
    when: skill(magery) >= goal and skill(hiding) >= goal
    do:
      - alert: The training is done.
      - stop

  - name: gather mana
    when: me.mana < 25 and skill(magery) < goal
    do:
      - meditate: 95

  - name: hiding
    when: skill(hiding) < goal
    cooldown: 10s
    do:
      - use_skill: hiding

  # A skill rises on spells that can just fail. None of these harms anyone.
  - name: novice
    when: skill(magery) < min(goal, 30)
    do:
      - cast: agility

  - name: apprentice
    when: 30 <= skill(magery) < min(goal, 45)
    do:
      - cast: bless

  - name: journeyman
    when: 45 <= skill(magery) < min(goal, 60)
    do:
      - cast: greater heal

  - name: adept
    when: 60 <= skill(magery) < goal
    do:
      - cast: invisibility

  - name: cannot cast
    when: message(502630, 500015) # "More reagents are needed", "You do not have that spell"
    cooldown: 1h
    do:
      - alert: I lack a reagent or a spell.
