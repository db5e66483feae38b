from casino.audit.admin import acknowledging, evidence, receipts

__all__ = ["acknowledging", "evidence", "receipts"]
