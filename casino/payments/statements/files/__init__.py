"""A provider's file, read into lines by a layout: one that is built in, or one described."""
