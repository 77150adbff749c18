"""What a user can set. Each setting is declared once, for the library, the command line and the pages."""
