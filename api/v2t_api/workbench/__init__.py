"""The web workbench: static pages that call the REST API."""
