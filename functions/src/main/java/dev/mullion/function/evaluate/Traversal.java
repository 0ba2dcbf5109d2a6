package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;
import java.util.List;

/** How a higher-order function walks its collections. Like a kernel it is immutable, and equal if it does the same. */
public interface Traversal extends Serializable {
    /** The result for each row of {@code operands}, which are the arguments that are not functions. */
    Vector apply(Batch operands, List<Closure> functions);
}
