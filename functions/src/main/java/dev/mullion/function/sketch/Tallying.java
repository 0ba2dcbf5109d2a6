package dev.mullion.function.sketch;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import java.util.Arrays;
import java.util.List;

/** A sketcher that counts the values of one type in a {@link Tally}. */
interface Tallying extends Sketcher<Tally> {
    DataType type();

    @Override
    default Adder<Tally> open(FlatVector values) {
        Counter counter = new Counter(values, storedType());
        return (tally, row) -> counter.add(tally, row, 1);
    }

    @Override
    default void merge(Tally tally, Tally source) {
        tally.merge(source);
    }

    @Override
    default DataType stateType() {
        return new StructType(List.of(
                new Field("items", itemsOf(storedType()), false), new Field("excess", ScalarType.BIGINT, false)));
    }

    @Override
    default Object save(Tally tally) {
        List<?> items = tally.items().stream()
                .map(item -> Arrays.asList(item.value, item.count))
                .toList();
        return List.of(items, tally.excess());
    }

    @Override
    default Tally load(FlatVector state, int row) {
        List<FlatVector> fields = ((StructVector) state).fields();
        ArrayVector lists = (ArrayVector) fields.getFirst();
        int from = lists.offsets()[row];
        StructVector items = (StructVector) lists.elements().slice(from, lists.offsets()[row + 1] - from);
        Counter counter = new Counter(items.fields().getFirst(), storedType());
        long[] counts = ((LongVector) items.fields().getLast()).values();
        Tally tally = create();
        for (int item = 0; item < items.size(); item++) {
            counter.add(tally, item, counts[item]);
        }
        tally.addExcess(((LongVector) fields.getLast()).values()[row]);
        return tally;
    }

    /** An array of values with their counts. */
    static ArrayType itemsOf(DataType type) {
        return new ArrayType(
                new StructType(List.of(new Field("item", type, true), new Field("count", ScalarType.BIGINT, false))),
                false);
    }

    /** Strings are kept as their bytes, which need not be UTF-8. */
    private DataType storedType() {
        return type() == ScalarType.STRING ? ScalarType.BINARY : type();
    }

    /** Counts rows of one vector. */
    record Counter(FlatVector values, BytesVector keys, DataType type) {
        Counter(FlatVector values, DataType type) {
            this(values, Sortable.bytes(values), type);
        }

        void add(Tally tally, int row, long count) {
            if (values.isNull(row)) {
                tally.addNulls(count);
            } else {
                tally.add(keys.get(row), () -> Values.get(values, row, type), count);
            }
        }
    }
}
