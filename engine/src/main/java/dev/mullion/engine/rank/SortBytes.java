package dev.mullion.engine.rank;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import java.util.Arrays;
import java.util.List;

/** Writes rows as bytes that compare, unsigned, as the rows sort. No row's bytes are the start of another's. */
final class SortBytes {
    private static final byte NULL_FIRST = 0;
    private static final byte PRESENT = 1;
    private static final byte NULL_LAST = 2;

    private SortBytes() {}

    static BytesVector of(Batch keys, List<SortOrder> orders) {
        int size = keys.size();
        BytesVector[] columns = new BytesVector[keys.width()];
        Arrays.setAll(columns, column -> Sortable.bytes(keys.select(column)));
        BytesBuilder out = new BytesBuilder(size);
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < columns.length; column++) {
                SortOrder order = orders.get(column);
                if (keys.column(column).isNull(row)) {
                    out.append(order.nullsFirst() ? NULL_FIRST : NULL_LAST);
                } else {
                    out.append(PRESENT);
                    append(columns[column].get(row), order.descending() ? -1 : 0, out);
                }
            }
            out.endRow();
        }
        return out.build(null);
    }

    private static void append(Bytes value, int flip, BytesBuilder out) {
        byte[] target = out.reserve(value.length());
        int position = out.position();
        for (int i = value.start(); i < value.end(); i++) {
            target[position++] = (byte) (value.array()[i] ^ flip);
        }
        out.advanceTo(position);
    }
}
