package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.Vector;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The rows of a batch that have reached some part of an expression, and the values known for them so far. */
final class Selection {
    private final int size;
    private final @Nullable Selection parent;

    /** The positions of these rows in the parent. */
    private final int[] positions;

    private final IdentityHashMap<Step, Vector> values = new IdentityHashMap<>();

    Selection(int size) {
        this(size, null, new int[0]);
    }

    private Selection(int size, @Nullable Selection parent, int[] positions) {
        this.size = size;
        this.parent = parent;
        this.positions = positions;
    }

    int size() {
        return size;
    }

    /** The first {@code count} of {@code rows}, which rise. The array stays unchanged while the result is in use. */
    Selection narrow(int[] rows, int count) {
        return count == size ? this : new Selection(count, this, rows);
    }

    void put(Step step, Vector value) {
        values.put(step, value);
    }

    Vector valueOf(Step step) {
        Vector value = known(step);
        if (value == null) {
            value = step.compute(this);
            // Keeping every link of a long chain would fill the heap.
            if (!(step instanceof CallStep call) || call.isShared) {
                values.put(step, value);
            }
        }
        return value;
    }

    private @Nullable Vector known(Step step) {
        Vector value = values.get(step);
        if (value == null && parent != null) {
            Vector wider = parent.known(step);
            if (wider != null) {
                value = wider.take(positions, size);
                values.put(step, value);
            }
        }
        return value;
    }
}
