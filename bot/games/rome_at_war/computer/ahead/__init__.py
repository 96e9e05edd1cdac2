"""The strong computer, which weighs each plan against the enemy's best reply."""
