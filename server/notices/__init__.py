"""Telling the world outside: webhooks, Discord and Web Push."""
