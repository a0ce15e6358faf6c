"""The web page, as static files that the server hands out. It uses only the public interface."""
