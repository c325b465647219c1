"""A real Redis Cluster on loopback: three primaries, each with a replica if asked."""

import subprocess
import tempfile
from pathlib import Path

from redis import Redis

from tests.harness import free_port, wait_for
from tests.operations.tools import answers

SLOTS = ((0, 5460), (5461, 10922), (10923, 16383))


class Node:
    def __init__(self, folder):
        folder.mkdir()
        self.port, self.bus_port = free_port(), free_port()
        options = {
            "bind": "127.0.0.1",
            "port": self.port,
            "dir": folder,
            "save": "",
            "cluster-enabled": "yes",
            "cluster-port": self.bus_port,
            "cluster-node-timeout": 1500,
            "repl-diskless-sync-delay": 0,
        }
        flags = [str(part) for name, value in options.items() for part in (f"--{name}", value)]
        self.process = subprocess.Popen(["redis-server", *flags], stdout=subprocess.DEVNULL)
        self.url = f"redis://127.0.0.1:{self.port}"
        self.redis = Redis.from_url(self.url, decode_responses=True, protocol=2)

    def cluster(self, *words):
        return self.redis.execute_command("CLUSTER", *words)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Cluster:
    def __init__(self, replicas=False):
        self._folder = tempfile.TemporaryDirectory(prefix="selfish-cluster-")
        self.nodes = [Node(Path(self._folder.name, str(n))) for n in range(6 if replicas else 3)]
        self.primaries, self.replicas = self.nodes[:3], self.nodes[3:]
        self.url = self.nodes[0].url

    def __enter__(self):
        try:
            self._form()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()
        self._folder.cleanup()

    def _form(self):
        for number, node in enumerate(self.nodes):
            wait_for(lambda node=node: answers(node.redis), "a node")
            node.cluster("SET-CONFIG-EPOCH", number + 1)
        for node, slots in zip(self.primaries, SLOTS, strict=True):
            node.cluster("ADDSLOTSRANGE", *slots)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                node.cluster("MEET", "127.0.0.1", other.port, other.bus_port)
        self._await(lambda node: "cluster_state:ok" in node.cluster("INFO"))
        for replica, primary in zip(self.replicas, self.primaries, strict=False):
            replica.cluster("REPLICATE", primary.cluster("MYID"))
        self._await(lambda node: node.cluster("NODES").count("slave") == len(self.replicas))
        self._await(lambda node: node.redis.info().get("master_link_status", "up") == "up")
        self.suspect_after(60_000)  # A busy machine must not pass for a dead node.

    def suspect_after(self, milliseconds):
        for node in self.nodes:
            node.redis.config_set("cluster-node-timeout", milliseconds)

    def _await(self, holds):
        wait_for(lambda: all(map(holds, self.nodes)), "the cluster to form")
