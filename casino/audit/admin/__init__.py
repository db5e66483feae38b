from casino.audit.admin import evidence, ledger, reports, search

__all__ = ["evidence", "ledger", "reports", "search"]
