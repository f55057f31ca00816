"""Tables and front matter that describe articles which are kept in other files."""
