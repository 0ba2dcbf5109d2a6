package dev.mullion.engine.operator;

/** One of the copies of a part of a stream that a cluster runs side by side, numbered from 0. */
public record Lane(int number, int count) {
    public static final Lane ONLY = new Lane(0, 1);
}
