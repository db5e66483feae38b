from casino.audit.admin import acknowledging, evidence

__all__ = ["acknowledging", "evidence"]
