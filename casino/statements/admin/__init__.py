from casino.statements.admin import results, uploading

__all__ = ["results", "uploading"]
