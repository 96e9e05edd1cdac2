"""The referee in a browser: the live board, and a list of games for playing on one computer."""
