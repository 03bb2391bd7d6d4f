"""The yardstick of benchmarks/load.py: a bare Flask route with the simplest such query."""

import flask
import neo4j

from tap_server import database
from tap_server.store import networks, open_store


def create_app(name: str) -> flask.Flask:
    app = flask.Flask(__name__)
    network, to = networks.get(open_store(), name), database.connection()
    driver = neo4j.GraphDatabase.driver(to.uri, auth=(to.username, to.password))
    query = f"""
        MATCH (influencer)-[i:INFLUENCES {{topic: $topic}}]->(:{network.label} {{id: $node}})
        RETURN influencer.id AS id, influencer.name AS name, i.mu AS mu ORDER BY mu DESC LIMIT 20"""

    @app.get(f"/api/v1/networks/{name}/influencers")
    def influencers() -> flask.Response:
        asked = flask.request.args
        with driver.session(database=to.database) as session:
            found = session.run(query, node=asked["node"], topic=int(asked["topic"]))
            return flask.jsonify(influencers=found.data())

    return app
