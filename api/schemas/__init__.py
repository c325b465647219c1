"""Marshmallow schemas. Requests are checked by them, and the OpenAPI document is made of them."""
