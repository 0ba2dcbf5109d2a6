package dev.mullion.function.general.hash;

/** A hash function that takes the hash of the values so far as its seed. An instance serves one thread. */
interface Hasher {
    long ofInt(int value, long seed);

    long ofLong(long value, long seed);

    long ofBytes(byte[] array, int start, int end, long seed);
}
