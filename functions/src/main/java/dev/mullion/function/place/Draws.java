package dev.mullion.function.place;

import dev.mullion.function.kernel.RowId;

/** Finds each row's place in the random sequence of its part. Rows in the order of their ids cost least. */
final class Draws {
    private final long seed;
    private final int stepsPerRow;
    private XorShift random;
    private int part;

    Draws(long seed, int stepsPerRow) {
        this.seed = seed;
        this.stepsPerRow = stepsPerRow;
        random = new XorShift(seed);
    }

    /** The generator, about to give the row's first value. */
    XorShift of(long id) {
        long position = RowId.row(id) * stepsPerRow;
        if (RowId.part(id) != part || position < random.position()) {
            part = RowId.part(id);
            random = new XorShift(seed + part);
        }
        random.advanceTo(position);
        return random;
    }
}
