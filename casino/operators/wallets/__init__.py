"""Staff's side of seamless wallets: the outbox, and reconciling with an operator's file."""
