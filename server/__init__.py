"""HTTP, websockets and Redis around the domain. No game rule lives here."""
