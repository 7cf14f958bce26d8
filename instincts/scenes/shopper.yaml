version: 1
description: A mage in town, with a few reagents and all her gold in the bank.
duration: 2m
lag: [50ms, 150ms]
character:
  at: town
  pack: {garlic: 15}
  bank: {gold: 2000}
expect:
  - alerted: bought
  - at the end: count(garlic) == 20 and count(reagents) == 160
