"""What each command does. `bot.referee.pipeline.verbs` lists them."""
