#!/usr/bin/env python
from tournaments.project.cli import main

if __name__ == "__main__":
    main()
