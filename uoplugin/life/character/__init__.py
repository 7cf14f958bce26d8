"""Who a character is: its persona, the tables it is rolled from, and its mood."""
