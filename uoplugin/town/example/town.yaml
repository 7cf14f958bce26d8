# Two towns and a lair on the practice shard. `uoplugin demo --town` plays this file.
# To run it yourself, start `uoplugin practice`, and then `uoplugin town town.yaml --web`.
# Paths start at this file's folder. `uoplugin check town.yaml` finds mistakes.
version: 1

shard: 127.0.0.1:2593
game_files: practice # that shard's own map; for a real shard, the game's folder
accounts:
  name: folk{number} # one for each character, made at its first login
  password_file: password.txt

memory: town.db # personas, memories, rumours and favours; delete it to start afresh
lore: lore # what they know of the world, as text or Markdown
day: 12m # a real shard's day takes 2h
director:
  dormant_after: 0 # never, so that there is life to watch; remove this for a large cast

overseer: # It comes when a player calls it. Remove this unless you give it a staff account.
  account: staff # on the practice shard, this account is staff
  password_file: staff-password.txt

# Without a mind they speak stock lines. With one, the model supplies the words.
# mind:
#   base_url: http://127.0.0.1:11434/v1
#   model: qwen3:8b
#   allow: [speech]

towns:
  - name: Greywall # It has a bank, and no tavern.
    centre: [1135, 815]
    radius: 15
    journeys: 0.5 # the chance that one of them travels on one day; 0.1 unless given
    population: 7 # in all; those not asked for below get a trade by chance
    trades: {guard: 1}
    cast:
      - marta # personas/marta.yaml

  - name: Larkfield # It has a tavern, which they find by its keeper, and no bank.
    centre: [1170, 875]
    radius: 14
    journeys: 0.3
    population: 6
    trades: {farmer: 1, bard: 1}
    cast:
      - old-tom
      - {name: Pippa Reed, sex: female, trade: baker, voice: merry} # the rest is rolled

  - name: The Hollow
    centre: [1110, 875]
    radius: 6
    secluded: true # nobody journeys to it or from it
    monsters: {ratman: 2, ogre: 2}
