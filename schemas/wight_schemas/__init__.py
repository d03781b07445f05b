"""The shape of everything on the wire, and the source of the OpenAPI document."""
