"""Keeps the Python names of earlier releases working. No code of the product uses those names."""
