"""Facts about Ultima Online: geometry, spells, items, creatures and message numbers."""
