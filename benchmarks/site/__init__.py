"""The product's site, plus the barest DRF view that writes, to compare a wager with."""
