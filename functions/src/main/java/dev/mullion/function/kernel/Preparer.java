package dev.mullion.function.kernel;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the strings of a {@link Prepared} parameter into their prepared form, and remembers the recent ones. */
public final class Preparer<T> {
    private static final int MAX_REMEMBERED = 1024;
    private static final int MAX_BYTES = 1 << 20;

    private final Function<String, @Nullable T> prepare;
    private final Map<String, Optional<T>> remembered = new ConcurrentHashMap<>();

    /** Threads may lose each other's updates, since a rough count will do. */
    private int rememberedBytes;

    public Preparer(Function<String, @Nullable T> prepare) {
        this.prepare = prepare;
    }

    /**
     * Prepared values by row.
     *
     * @param ids each row's position in {@code values}, or null if all rows have the first
     * @param nulls the rows to skip
     */
    public record Column<T>(@Nullable Object[] values, int @Nullable [] ids, boolean @Nullable [] nulls) {
        @SuppressWarnings("unchecked") // The preparer put only its own results there.
        public T get(int row) {
            return (T) Objects.requireNonNull(values[ids == null ? 0 : ids[row]]);
        }
    }

    /** Prepares the rows that are not in {@code skipped}. A constant is prepared, and so checked, in any case. */
    public Column<T> prepare(Vector strings, boolean @Nullable [] skipped) {
        int size = strings.size();
        if (strings instanceof ConstantVector constant) {
            T value = lookUp(constant.value(), 0);
            if (value != null) {
                return new Column<>(new Object[] {value}, null, skipped);
            }
        }
        DictionaryVector encoded = encode(strings);
        int[] ids = encoded.ids();
        @Nullable Object[] values = new Object[encoded.dictionary().size()];
        boolean[] done = new boolean[values.length];
        boolean[] nulls = skipped == null ? new boolean[size] : Arrays.copyOf(skipped, size);
        for (int row = 0; row < size; row++) {
            int id = ids[row];
            if (!done[id] && !nulls[row]) {
                values[id] = lookUp(encoded.dictionary(), id);
                done[id] = true;
            }
            nulls[row] |= values[id] == null;
        }
        return new Column<>(values, ids, Nulls.ifAny(nulls, size));
    }

    private static DictionaryVector encode(Vector strings) {
        int size = strings.size();
        if (strings instanceof DictionaryVector encoded && encoded.dictionary().size() <= size) {
            return encoded;
        }
        GroupTable distinct = new GroupTable(List.of(ScalarType.STRING));
        int[] ids = distinct.add(new Batch(size, strings));
        Batch entries = distinct.keys(Rows.range(0, distinct.size()), 0, distinct.size());
        return new DictionaryVector(size, entries.column(0).flatten(), ids);
    }

    private @Nullable T lookUp(FlatVector strings, int row) {
        if (strings.isNull(row)) {
            return null;
        }
        Bytes bytes = ((BytesVector) strings).get(row);
        if (bytes.length() > MAX_BYTES) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "A pattern, path or name has %,d bytes, and the limit is %,d.", bytes.length(), MAX_BYTES);
        }
        String text = bytes.toString();
        Optional<T> value = remembered.get(text);
        if (value == null) {
            value = Optional.ofNullable(prepare.apply(text));
            if (remembered.size() >= MAX_REMEMBERED || rememberedBytes > MAX_BYTES) {
                remembered.clear();
                rememberedBytes = 0;
            }
            rememberedBytes += bytes.length();
            remembered.put(text, value);
        }
        return value.orElse(null);
    }
}
