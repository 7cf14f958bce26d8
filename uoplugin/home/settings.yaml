# Settings for uoplugin. Every key is optional, and a save takes effect at once.
# To use a line, remove the # at its start.

version: 1

# The stack to play: instincts/NAME.yaml in this folder, else the shipped one.
#stack: survive

# true: play from login. false: wait until you type @go.
#autostart: false

# The game's map and text files. Inside the client, the default is the client's own.
#game_files: D:\Games\Ultima Online

# The mind is a model that watches the instincts and rewrites them. Without one they play alone.
# Use one of these three examples. A key file holds only the key, and sits in this folder.

# Claude:
#mind:
#  base_url: https://api.anthropic.com/v1/
#  model: claude-haiku-4-5
#  api_key_file: key.txt

# OpenAI:
#mind:
#  base_url: https://api.openai.com/v1
#  model: gpt-5-mini
#  api_key_env: OPENAI_API_KEY

# Ollama, on this computer:
#mind:
#  base_url: http://127.0.0.1:11434/v1
#  model: qwen3:8b

# More keys for the mind, to go with any of the three:
#  heartbeat: 30s   # how often it looks in
#  full_reference: false   # true explains every verb; for a context of 12,000 tokens or more
#  timeout: 60s     # how long one answer may take
#  allow: []        # any of: speech, commands, attack_innocents, give, spend, use_anything
#  gold_an_hour: 2500   # what its rules may spend at vendors, without `spend`
