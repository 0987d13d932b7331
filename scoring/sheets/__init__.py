"""Files that people keep: tables of cells, score sheets and games as JSON. No database."""
