"""Front ends. They carry text and files, and know no rule."""
