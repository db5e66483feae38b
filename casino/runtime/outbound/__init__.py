"""Requests to addresses that staff give: webhooks, and operators' wallets."""
