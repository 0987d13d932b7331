"""Reading a club's spreadsheets: their columns, dates and rows, and what importing them would
do."""
