"""What a rules lawyer would try. Each game's module gives `TRICKS`, a player for each."""
