"""The computer player. It plans on its own copy of the battle, by the rules' own functions."""
