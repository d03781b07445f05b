"""The shape of everything on the wire, and the source of the OpenAPI document."""

from wight_schemas.faults import adopt_templates

adopt_templates()
