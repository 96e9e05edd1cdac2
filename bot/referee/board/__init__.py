"""What the board in a browser is shown. Nothing here writes: a move is a command like any other."""
