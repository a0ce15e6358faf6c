"""A Sentinel set and a Cluster of real Redis processes, with short timeouts."""

from contextlib import ExitStack, suppress

import redis

from tests.support.server import RedisServer, free_port, until

QUICK = ("--repl-diskless-sync-delay", "0")


class Sentinel(RedisServer):
    def __init__(self, folder, primary):
        super().__init__(folder)
        folder.mkdir(parents=True)
        (folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\n"
            f"sentinel monitor game 127.0.0.1 {primary.port} 2\n"
            "sentinel down-after-milliseconds game 1000\nsentinel failover-timeout game 2000\n"
        )
        self.arguments = ("sentinel.conf", "--sentinel")


def ask(node, *command):
    with node.client() as client:
        return client.execute_command(*command)


def replication(node):
    with suppress(redis.RedisError):
        return ask(node, "INFO", "replication")
    return {}


class Topology(ExitStack):
    def pair_for(self, campaign):
        """The primary that holds a campaign, and its replica, once that has caught up."""
        log = f"hardtack:{{{campaign}}}:log"

        def holds(node):
            with suppress(redis.RedisError):
                return replication(node).get("role") == "master" and ask(node, "EXISTS", log)

        primary = until(lambda: next(filter(holds, self.nodes), None))
        replica = next(n for n in self.nodes if replication(n).get("master_port") == primary.port)
        written = replication(primary)["master_repl_offset"]
        until(lambda: replication(replica)["slave_repl_offset"] >= written)
        return primary, replica

    def _until_linked(self, replicas):
        until(lambda: all(replication(n).get("master_link_status") == "up" for n in replicas))


class SentinelSet(Topology):
    """A primary, a replica and three Sentinels."""

    def start(self, folder):
        primary = self.enter_context(RedisServer(folder / "primary", *QUICK))
        follows = ("--replicaof", "127.0.0.1", str(primary.port))
        self.nodes = [primary, self.enter_context(RedisServer(folder / "replica", *follows))]
        self._until_linked(self.nodes[1:])
        watchers = [self.enter_context(Sentinel(folder / f"s{n}", primary)) for n in range(3)]

        def knows_all(watcher):
            with watcher.client() as client:
                seen = client.sentinel_master("game")
            return seen["num-other-sentinels"] == 2 and seen["num-slaves"] == 1

        until(lambda: all(map(knows_all, watchers)))
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in watchers)
        self.url = f"redis+sentinel://{hosts}/game"
        return self


class Cluster(Topology):
    """Three primaries, each with a replica."""

    def start(self, folder):
        options = ("--cluster-enabled", "yes", "--cluster-node-timeout", "1500", *QUICK)
        buses = [str(free_port()) for _ in range(6)]
        self.nodes = [
            self.enter_context(RedisServer(folder / bus, *options, "--cluster-port", bus))
            for bus in buses
        ]
        primaries, replicas = self.nodes[:3], self.nodes[3:]
        for n, node in enumerate(primaries):
            ask(node, "CLUSTER ADDSLOTSRANGE", n * 16384 // 3, (n + 1) * 16384 // 3 - 1)
        for n, node in enumerate(self.nodes):
            ask(node, "CLUSTER SET-CONFIG-EPOCH", n + 1)
        for node in self.nodes[1:]:
            ask(node, "CLUSTER MEET", "127.0.0.1", self.nodes[0].port, buses[0])
        until(lambda: all(self._flags(node, "master") == 6 for node in self.nodes))
        for primary, replica in zip(primaries, replicas, strict=True):
            ask(replica, "CLUSTER REPLICATE", ask(primary, "CLUSTER MYID"))
        self._until_linked(replicas)
        until(lambda: all(self._flags(node, "slave") == 3 for node in self.nodes))
        until(lambda: all(ask(n, "CLUSTER INFO")["cluster_state"] == "ok" for n in self.nodes))
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{n.port}" for n in self.nodes)
        return self

    def _flags(self, node, flag):
        return sum(flag in each["flags"] for each in ask(node, "CLUSTER NODES").values())
