from casino.cases.admin import cases, months, steps

__all__ = ["cases", "months", "steps"]
