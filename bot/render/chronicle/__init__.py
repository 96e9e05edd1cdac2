"""A ledger told as a story: a page that checks itself, a post for forums, and a sheet of rolls."""
