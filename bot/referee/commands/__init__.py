"""What each command does. `bot.referee.verbs` lists them."""
