from casino.home import search

__all__ = ["search"]
