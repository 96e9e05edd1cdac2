"""The stronger player. It plans a leader's whole turn, and weighs the enemy's best reply."""
