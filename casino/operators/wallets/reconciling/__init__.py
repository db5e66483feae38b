"""Holding an operator's file of transactions against our movements."""
