"""The games that Fetial referees."""
