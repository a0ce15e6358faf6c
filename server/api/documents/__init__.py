"""The OpenAPI and AsyncAPI documents, made from the structs and the routes."""
