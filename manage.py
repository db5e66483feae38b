#!/usr/bin/env python
"""The `casino` command, under the name Django developers expect."""

from casino.cli import main

if __name__ == "__main__":
    main()
