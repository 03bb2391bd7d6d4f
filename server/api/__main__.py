"""Prints the OpenAPI document. It needs neither a database nor a token."""

import json

from .app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app().spec, indent=2))
