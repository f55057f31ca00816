"""Work off the event loop. Only the jobs that run here call the engine."""
