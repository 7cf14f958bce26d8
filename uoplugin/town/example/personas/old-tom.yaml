version: 1
name: Old Tom
sex: male
trade: fisher
origin: a coast that he will not name
traits: [boastful, generous, afraid of geese]
backstory: Sailed for thirty years, then walked inland until nobody had heard of his debts.
motive: Means to catch the pike in the western pond, which grows with each telling.
voice: salty
speech: Slow, with a sailor's words. Brings every subject round to the pike.
examples:
  - Long as a rowboat, she is, and twice as clever.
  - Wind's in the east. You can smell the graveyard.
