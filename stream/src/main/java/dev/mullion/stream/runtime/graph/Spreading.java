package dev.mullion.stream.runtime.graph;

/** When a step has several instances. */
public enum Spreading {
    /** The step needs all elements in their order. */
    NEVER,
    /** Only on a cluster, where it has one in each lane of its input, which it sees in order. */
    WITH_INPUT,
    /** Only if the parallelism of this very step is set, since its function could tell that it sees just a share. */
    ON_REQUEST,
    /** At a parallelism above 1. Any instance may take any element. */
    FREELY,
    /** At a parallelism above 1. Each instance has its own keys. */
    BY_KEY
}
