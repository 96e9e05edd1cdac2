"""The computer player. It measures everything in army points: a region is worth so many."""
