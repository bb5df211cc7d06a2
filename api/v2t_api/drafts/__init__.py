"""Routes and schemas for drafts."""
