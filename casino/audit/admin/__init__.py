from casino.audit.admin import evidence, ledger, reports

__all__ = ["evidence", "ledger", "reports"]
