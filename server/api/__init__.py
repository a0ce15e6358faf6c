"""The public interface: HTTP, websockets and server-sent events."""
