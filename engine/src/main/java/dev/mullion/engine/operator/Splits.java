package dev.mullion.engine.operator;

import java.util.Set;

/**
 * The parts of a source that each have their own order and watermark, such as the partitions of a topic.
 *
 * @param names all that are being read. One that has reached its end is left out.
 * @param drained those that are known to have no rows waiting. Only they can become idle.
 * @param current the one that the rows in hand are from, and any text if there are none
 */
public record Splits(Set<String> names, Set<String> drained, String current) {
    /** Of a source that is not divided. */
    public static final Splits ONE = new Splits(Set.of(""), Set.of(), "");
}
