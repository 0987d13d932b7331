"""What leaves the program as a file: tables, a whole club, a static site."""
