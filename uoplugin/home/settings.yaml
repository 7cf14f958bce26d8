# yaml-language-server: $schema=schemas/settings.json
# Settings for uoplugin. Every key is optional, and a save takes effect at once.
# To use a line, remove the # at its start.

version: 1

# The stack to play: instincts/NAME.yaml in this folder, else the shipped one.
#stack: survive

# true: play from login. false: wait until you type @go.
#autostart: false

# The small window in the game. false: only when you type @panel. [640, 60]: where it first shows.
#panel: true

# Pause and Shift+F12 stop the instincts, unless you give `stop` a key of your own.
#hotkeys:
#  f9: go
#  ctrl+b: bandage
#  ctrl+h: [cast: greater heal]

# The game's map and text files. Inside the client, the default is the client's own.
#game_files: D:\Games\Ultima Online

# The megabytes that the folder `recordings` may take. A death is saved there, unless this is 0.
#recordings_mb: 200

# The dashboard and the API, at http://127.0.0.1:9000 and for this computer only.
# With several clients at once, use port 0: each takes a free port, and says which at login.
#api: {port: 9000}

# Who the character is: personas/NAME.yaml in this folder, a trade such as baker, or anyone.
# With the stack townsperson it then talks, remembers people and keeps a day's plan.
#persona: anyone

# The mind is a model that watches the instincts and rewrites them. Without one they play alone.
# An agent (`uoplugin mcp`) can be the mind instead: allow, gold_an_hour and rehearse need no model.
# Use one of these three examples. A key file holds only the key, and sits in this folder.

# OpenAI, the suggested hosted model:
#mind:
#  base_url: https://api.openai.com/v1
#  model: gpt-6-luna
#  api_key_file: key.txt
#  prices: {input: 0.10, output: 0.50, cached: 0.01}   # dollars for a million tokens

# Claude:
#mind:
#  base_url: https://api.anthropic.com/v1/
#  model: claude-haiku-5-5
#  api_key_file: key.txt
#  prices: {input: 0.10, output: 0.50}

# Ollama on this computer, the suggested local model:
#mind:
#  base_url: http://127.0.0.1:11434/v1
#  model: qwen3.5:9b
#  reasoning: none

# More keys for the mind, to go with any of the three:
#  heartbeat: 30s   # how often it looks in
#  timeout: 60s     # how long one answer may take
#  calls_an_hour: 300
#  tokens_an_hour: 600000
#  allow: []        # any of: speech, commands, attack_innocents, give, spend, use_anything
#  gold_an_hour: 2500   # what its rules may spend at vendors, without `spend`
#  rehearse: true   # try each rewrite on the practice shard before it goes live
#  own_goals: false # true: with no order, it may choose what to do
#  asking: auto     # or tools, json or text
#  context:         # the model's, in tokens, if you have given it more than 4096
#  triage:          # the name of a small model that judges whether a remark is worth stopping for
#  observers:       # models that each watch one side of the game and brief the mind
#    social:
#    spatial:
#    combat:
