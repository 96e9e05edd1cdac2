"""What the referee does unasked: deadlines, beacon rolls and the computer's turns."""
