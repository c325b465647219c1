"""What a process finds out about Redis before it starts."""

from urllib.parse import urlsplit

from service.settings import SettingError
from service.store import UNAVAILABLE, Store


def check_redis(store: Store) -> list[str]:
    """Warnings about how the store keeps its data. Raises `SettingError` if it cannot be used."""
    setting, url = "REDIS_URL", store.url
    try:
        if store.settings.redis_cluster:
            nodes = [node.redis_connection.info() for node in store.redis.get_primaries()]
        else:
            nodes = [store.redis.info()]
        setting, url = "SELFISH_QUEUE_URL", store.settings.queue_url or url
        store.queue_redis.ping()
    except UNAVAILABLE as error:
        parts = urlsplit(url)
        place = parts.netloc.rpartition("@")[2] or parts.path
        raise SettingError(f"Cannot use Redis at {place} ({setting}): {error}") from None
    warnings = set()
    for info in nodes:
        if int(str(info["redis_version"]).split(".")[0]) < 7:
            raise SettingError(f"Redis 7 or later is needed, not {info['redis_version']}.")
        if info.get("cluster_enabled") and not store.settings.redis_cluster:
            raise SettingError("REDIS_URL is a cluster's node. Set SELFISH_REDIS_CLUSTER=on.")
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            warnings.add("Redis may evict games. Set its maxmemory-policy to noeviction.")
        if not info.get("aof_enabled"):
            warnings.add(
                "Redis keeps no append-only file, so a restart loses games. "
                "Set its appendonly to yes and appendfsync to always."
            )
    return sorted(warnings)
