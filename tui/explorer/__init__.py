"""The explorer: Salton's full-screen interface. `app.explore` starts it."""
