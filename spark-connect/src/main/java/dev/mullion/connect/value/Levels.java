package dev.mullion.connect.value;

import dev.mullion.StorageLevel;

/** Converts between the protocol's storage levels and ours, which have no replicas. */
public final class Levels {
    private Levels() {}

    public static StorageLevel read(org.apache.spark.connect.proto.StorageLevel level) {
        if (level.getUseOffHeap()) {
            return StorageLevel.OFF_HEAP;
        }
        if (!level.getUseMemory()) {
            return level.getUseDisk() ? StorageLevel.DISK_ONLY : StorageLevel.NONE;
        }
        if (level.getUseDisk()) {
            return level.getDeserialized() ? StorageLevel.MEMORY_AND_DISK : StorageLevel.MEMORY_AND_DISK_SER;
        }
        return level.getDeserialized() ? StorageLevel.MEMORY_ONLY : StorageLevel.MEMORY_ONLY_SER;
    }

    public static org.apache.spark.connect.proto.StorageLevel write(StorageLevel level) {
        boolean isOffHeap = level == StorageLevel.OFF_HEAP;
        return org.apache.spark.connect.proto.StorageLevel.newBuilder()
                .setUseOffHeap(isOffHeap)
                .setUseMemory(isOffHeap || level.name().contains("MEMORY"))
                .setUseDisk(isOffHeap || level.name().contains("DISK"))
                .setDeserialized(level == StorageLevel.MEMORY_AND_DISK || level == StorageLevel.MEMORY_ONLY)
                .setReplication(1)
                .build();
    }
}
