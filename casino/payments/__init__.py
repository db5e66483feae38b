"""Payment providers, withdrawals that players ask for, and chargebacks."""
