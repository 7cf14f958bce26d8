"""The owner's lore and style examples, and searching them."""
