"""Chats and captions."""
