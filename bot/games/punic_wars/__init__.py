"""The Punic Wars. Each module is a chapter of docs/games/punic-wars.md."""
