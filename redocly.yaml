# For `make club-bot`, which lints the OpenAPI document. A warning counts as an error.
extends: [recommended-strict]
telemetry: "off"
rules:
  # The project has no licence to name.
  info-license: "off"
  # The probes and the metrics take no input, so they refuse none.
  operation-4xx-response: "off"
