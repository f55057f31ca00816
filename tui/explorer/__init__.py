"""The explorer: Salton's full-screen face. `app.explore` starts it."""
