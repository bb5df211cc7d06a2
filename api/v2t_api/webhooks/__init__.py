"""Routes and schemas for webhooks."""
