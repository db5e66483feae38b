"""The side of Hub88's Supplier API that an aggregator calls: launches, games and rounds."""
