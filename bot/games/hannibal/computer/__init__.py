"""The computer player. It keeps nothing between questions, and scores orders by their odds."""
