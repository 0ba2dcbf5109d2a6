package dev.mullion.formats.csv;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Vector;
import dev.mullion.time.Zone;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into vectors, on one thread. */
interface Converter {
    static Converter of(Column column, Zone zone) {
        return column.type().layout() == Layout.BYTES
                ? new TextConverter(column.type())
                : new ValueConverter(column, zone);
    }

    /**
     * The cells' values.
     *
     * @param nulls the rows to skip; the converter may keep and change the array
     * @param reject is told of each row that holds no value of the type. If it returns, the row is read as Spark's
     *     permissive mode reads it.
     */
    Vector convert(Cells cells, boolean @Nullable [] nulls, IntConsumer reject);
}
