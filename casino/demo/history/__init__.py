"""The weeks of play and payments that a new demo opens with."""
