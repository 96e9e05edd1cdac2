"""Events and views as text and pictures, through the templates."""
