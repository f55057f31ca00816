"""All the themes in one picture: as a grid by period or field, and as a map."""
