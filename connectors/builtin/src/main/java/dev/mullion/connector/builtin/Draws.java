package dev.mullion.connector.builtin;

import java.io.Serializable;

/** Random numbers that depend on the seed and their index alone, and so not on batch size or threads. It is SplitMix64. */
record Draws(long seed) implements Serializable {
    long bits(long index) {
        long bits = seed + (index + 1) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    /** Another sequence, independent of this one's other forks. */
    Draws fork(long index) {
        return new Draws(bits(index));
    }

    /** From {@code min} to {@code max}, both included. */
    long between(long index, long min, long max) {
        long count = max - min + 1;
        return count == 0 ? bits(index) : min + Math.unsignedMultiplyHigh(bits(index), count);
    }

    /** From 0 up to, but not including, 1. */
    double fraction(long index) {
        return (bits(index) >>> 11) * 0x1.0p-53;
    }
}
