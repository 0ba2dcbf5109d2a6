package dev.mullion;

/** Spark's levels for {@link DataFrame#persist}. All but NONE keep in memory what fits there, and the rest on disk. */
public enum StorageLevel {
    NONE,
    MEMORY_ONLY,
    MEMORY_ONLY_SER,
    MEMORY_AND_DISK,
    MEMORY_AND_DISK_SER,
    DISK_ONLY,
    OFF_HEAP
}
