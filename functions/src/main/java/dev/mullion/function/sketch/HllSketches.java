package dev.mullion.function.sketch;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Loop;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions on sketches of distinct values that can be stored, and united later. */
final class HllSketches {
    private static final int DEFAULT_LG_K = 12;
    private static final Condition DIFFERENT_LG_K = new Condition("HLL_UNION_DIFFERENT_LG_K", "22000");

    private HllSketches() {}

    static List<FunctionDefinition> definitions() {
        String values = " FROM VALUES (1, 4), (7, 4), (1, 9) AS t(a, b)";
        String sizes = " A last argument of true allows sketches of different sizes, and gives the smallest.";
        return List.of(
                named("hll_sketch_agg")
                        .arguments(1, 2)
                        .naming(Naming.withDefaults(1, String.valueOf(DEFAULT_LG_K)))
                        .doc("A binary sketch of the distinct integers, strings or binary values. "
                                + "It has up to 2^n registers, for a second argument n from 4 to 21, or 12.")
                        .example("SELECT hll_sketch_estimate(hll_sketch_agg(a))" + values)
                        .aggregate(HllSketches::ofValues),
                named("hll_sketch_estimate")
                        .doc("The number of distinct values that a sketch of hll_sketch_agg has seen, approximately.")
                        .example("SELECT hll_sketch_estimate(hll_sketch_agg(b, 8))" + values)
                        .scalar(call -> Call.of(
                                call.name(),
                                ScalarType.BIGINT,
                                HllSketchesLoops.estimate(),
                                call.argument(0, ScalarType.BINARY))),
                named("hll_union")
                        .arguments(2, 3)
                        .naming(Naming.withDefaults(2, "false"))
                        .doc("The sketch of the values of two sketches." + sizes)
                        .example("SELECT hll_sketch_estimate(hll_union(hll_sketch_agg(a), hll_sketch_agg(b)))" + values)
                        .scalar(call -> Call.of(
                                call.name(),
                                ScalarType.BINARY,
                                HllSketchesLoops.union(),
                                call.argument(0, ScalarType.BINARY),
                                call.argument(1, ScalarType.BINARY),
                                call.count() == 3 ? call.argument(2, ScalarType.BOOLEAN) : Literal.FALSE)),
                named("hll_union_agg")
                        .arguments(1, 2)
                        .naming(Naming.withDefaults(1, "false"))
                        .doc("The sketch of the values of all the sketches." + sizes)
                        .example("SELECT hll_sketch_estimate(hll_union_agg(s)) FROM (SELECT hll_sketch_agg(b) AS s"
                                + values + " GROUP BY a)")
                        .aggregate(HllSketches::ofSketches));
    }

    @Loop
    static long estimate(Bytes sketch) {
        return Math.round(HllRegisters.read(sketch).estimate());
    }

    @Loop
    static void union(Bytes first, Bytes second, boolean anySize, BytesBuilder out) {
        byte[] united = unite(HllRegisters.read(first), HllRegisters.read(second), anySize)
                .toBytes();
        out.append(united, 0, united.length);
    }

    /** The union, which may be {@code sketch} itself. */
    private static HllRegisters unite(HllRegisters sketch, HllRegisters other, boolean anySize) {
        if (sketch.lgK() != other.lgK() && !anySize) {
            throw DIFFERENT_LG_K
                    .error("The sketches have 2^%d and 2^%d registers.", sketch.lgK(), other.lgK())
                    .hint("Pass true as the last argument to unite them all the same.");
        }
        HllRegisters united = sketch;
        if (other.lgK() < sketch.lgK()) {
            united = new HllRegisters(other.lgK());
            united.merge(sketch);
        }
        united.merge(other);
        return united;
    }

    private static AggregateCall ofValues(Invocation call) {
        if (call.type(0) != ScalarType.INT
                && call.type(0) != ScalarType.BIGINT
                && call.type(0).layout() != Layout.BYTES) {
            throw call.mismatch(0, "an INT, a BIGINT, a string or a binary value");
        }
        int lgK = call.count() == 2 ? lgK(call) : DEFAULT_LG_K;
        return Sketched.call(call, new Uniting(lgK, true, false), call.argument(0), ScalarType.BINARY, false);
    }

    private static int lgK(Invocation call) {
        if (call.type(1) != ScalarType.INT) {
            throw call.mismatch(1, "INT");
        }
        if (!call.argument(1).columns().isEmpty()) {
            throw new Condition("HLL_K_MUST_BE_CONSTANT", "42K0E")
                    .error("Argument 2 of hll_sketch_agg must be a constant.");
        }
        int lgK = Parameters.required(call, 1, ScalarType.INT).intValue();
        if (lgK < HllRegisters.MIN_LG_K || lgK > HllRegisters.MAX_LG_K) {
            throw new Condition("HLL_INVALID_LG_K", "22546")
                    .error("Argument 2 of hll_sketch_agg must lie from 4 to 21, and %d does not.", lgK);
        }
        return lgK;
    }

    private static AggregateCall ofSketches(Invocation call) {
        boolean anySize = call.count() == 2 && Objects.equals(call.constant(1, ScalarType.BOOLEAN), true);
        return Sketched.call(
                call,
                new Uniting(DEFAULT_LG_K, false, anySize),
                call.argument(0, ScalarType.BINARY),
                ScalarType.BINARY,
                false);
    }

    /** A sketch whose size is not known until it has its first rows. */
    private static final class Slot {
        private @Nullable HllRegisters sketch;
    }

    /** Makes one sketch of values, or of other sketches, whose size then counts instead of {@code lgK}. */
    private record Uniting(int lgK, boolean ofValues, boolean anySize) implements Sketcher<Slot> {
        @Override
        public String options() {
            return "lgK " + lgK;
        }

        @Override
        public Slot create() {
            return new Slot();
        }

        @Override
        public Adder<Slot> open(FlatVector values) {
            if (!(values instanceof BytesVector bytes)) {
                long[] integers = Sortable.words(values);
                return (slot, row) -> add(slot, Murmur128.of(integers[row]));
            }
            return (slot, row) -> {
                if (!ofValues) {
                    add(slot, HllRegisters.read(bytes.get(row)));
                } else if (bytes.get(row).length() > 0) { // DataSketches counts no empty value.
                    add(slot, Murmur128.of(bytes.get(row)));
                }
            };
        }

        @Override
        public void merge(Slot slot, Slot source) {
            add(slot, sketch(source, lgK));
        }

        @Override
        public byte[] result(Slot slot) {
            return save(slot);
        }

        @Override
        public byte[] save(Slot slot) {
            return (slot.sketch == null ? new HllRegisters(lgK) : slot.sketch).toBytes();
        }

        @Override
        public Slot load(FlatVector state, int row) {
            Slot slot = new Slot();
            slot.sketch = HllRegisters.read(((BytesVector) state).get(row));
            return slot;
        }

        private void add(Slot slot, Murmur128 hash) {
            sketch(slot, lgK).add(hash.first(), hash.second());
        }

        private void add(Slot slot, HllRegisters other) {
            slot.sketch = unite(sketch(slot, other.lgK()), other, anySize);
        }

        private static HllRegisters sketch(Slot slot, int lgK) {
            if (slot.sketch == null) {
                slot.sketch = new HllRegisters(lgK);
            }
            return slot.sketch;
        }
    }
}
