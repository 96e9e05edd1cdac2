"""Computer play, straight on the engine."""
