package dev.mullion.function.sketch;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of {@code approx_top_k} as functions of their own, whose tallies can be stored and combined later. */
final class TopItemStates {
    private static final List<String> FIELDS = List.of("sketch", "maxItemsTracked", "itemDataType", "itemDataTypeDDL");

    /** Tells the bytes of a tally from any others, such as those that Spark writes. */
    private static final Bytes MARK = Bytes.of("tally 1");

    /** As a number of tracked values: that of the tallies that are combined. */
    private static final int AS_GIVEN = -1;

    private TopItemStates() {}

    static List<FunctionDefinition> definitions() {
        String values = " FROM VALUES (1, 'a'), (1, 'b'), (2, 'b') AS t(g, v)";
        String example = "SELECT approx_top_k_estimate(approx_top_k_accumulate(v), 1)" + values;
        return List.of(
                named("approx_top_k_accumulate")
                        .arguments(1, 2)
                        .naming(Naming.withDefaults(1, String.valueOf(TopItems.DEFAULT_TRACKED)))
                        .doc("A tally of the frequent values, which tracks 10000 or as many as a second argument says.")
                        .example(example)
                        .aggregate(call -> bind(call, TopItems.itemType(call), TopItems.tracked(call, 1), true)),
                named("approx_top_k_combine")
                        .arguments(1, 2)
                        .naming(Naming.withDefaults(1, String.valueOf(AS_GIVEN)))
                        .doc("One tally of all the tallies. A second argument says how many values it tracks.")
                        .example("SELECT approx_top_k_estimate(approx_top_k_combine(s), 1) FROM "
                                + "(SELECT approx_top_k_accumulate(v) AS s" + values + " GROUP BY g)")
                        .aggregate(call -> bind(
                                call, itemType(call), call.count() == 1 ? AS_GIVEN : TopItems.tracked(call, 1), false)),
                named("approx_top_k_estimate")
                        .arguments(1, 2)
                        .naming(Naming.withDefaults(1, String.valueOf(TopItems.DEFAULT_COUNT)))
                        .doc(
                                "The most frequent values of a tally with their counts: 5, or as many as a second argument says.")
                        .example(example)
                        .scalar(call -> Call.of(
                                call.name(),
                                Tallying.itemsOf(itemType(call)),
                                new Estimate(itemType(call), TopItems.count(call)),
                                call.argument(0))));
    }

    private static DataType itemType(Invocation call) {
        if (call.type(0) instanceof StructType state
                && state.names().equals(FIELDS)
                && state.types().subList(0, 2).equals(List.of(ScalarType.BINARY, ScalarType.INT))
                && TopItems.takes(state.types().get(2))) {
            return state.types().get(2);
        }
        throw call.mismatch(0, "a tally of approx_top_k_accumulate");
    }

    private static AggregateCall bind(Invocation call, DataType type, int tracked, boolean ofValues) {
        Storing storing = new Storing(type, tracked, ofValues);
        return Sketched.call(call, storing, call.argument(0), storing.stateType(), false);
    }

    /** A tally, with the sketcher that knows its size. */
    private static final class Stored {
        private TopItems items;
        private Tally tally;

        Stored(DataType type, int tracked) {
            items = new TopItems(type, 1, tracked);
            tally = items.create();
        }

        static Stored read(FlatVector states, int row, DataType type) {
            StructVector struct = (StructVector) states;
            BytesVector sketches = (BytesVector) struct.field(0);
            Bytes bytes = sketches.get(row);
            int body = bytes.start() + MARK.length();
            if (sketches.isNull(row)
                    || body > bytes.end()
                    || !new Bytes(bytes.array(), bytes.start(), body).equals(MARK)) {
                throw Condition.UNSUPPORTED_FEATURE.error("Only a tally that Mullion has made can be read.");
            }
            int tracked = ((IntVector) struct.field(1)).values()[row];
            if (struct.field(1).isNull(row) || tracked < 1 || tracked > TopItems.MAX_TRACKED) {
                throw damaged();
            }
            Stored stored = new Stored(type, tracked);
            byte[] state = Arrays.copyOfRange(bytes.array(), body, bytes.end());
            stored.tally = stored.items.load(decode(state, stored.items.stateType()), 0);
            return stored;
        }

        private static FlatVector decode(byte[] bytes, DataType type) {
            Batch state;
            try {
                state = BatchBytes.read(bytes);
            } catch (IllegalArgumentException malformed) {
                throw damaged().causedBy(malformed);
            }
            // Without rows, only the layouts of a batch are left in its bytes.
            if (state.size() != 1
                    || !Arrays.equals(
                            BatchBytes.write(state.slice(0, 0)), BatchBytes.write(new Batch(0, Values.empty(type))))) {
                throw damaged();
            }
            return state.column(0).flatten();
        }

        private static MullionException damaged() {
            return Condition.INVALID_PARAMETER_VALUE.error(
                    "A tally of approx_top_k_accumulate is damaged, or holds items of another type.");
        }
    }

    /** Makes one tally of values, or of other tallies. */
    private record Storing(DataType type, int tracked, boolean ofValues) implements Sketcher<Stored> {
        @Override
        public String options() {
            return tracked + " items";
        }

        @Override
        public Stored create() {
            return new Stored(type, tracked);
        }

        @Override
        public Adder<Stored> open(FlatVector values) {
            if (!ofValues) {
                return (stored, row) -> merge(stored, load(values, row));
            }
            Adder<Tally> adder = create().items.open(values);
            return (stored, row) -> adder.add(stored.tally, row);
        }

        @Override
        public void merge(Stored stored, Stored source) {
            if (stored.items.tracked() == AS_GIVEN) {
                stored.items = source.items;
                stored.tally = source.items.create();
            }
            if (tracked == AS_GIVEN && stored.items.tracked() != source.items.tracked()) {
                throw new Condition("APPROX_TOP_K_SKETCH_SIZE_NOT_MATCH", "42846")
                        .error("The tallies track %d and %d values.", stored.items.tracked(), source.items.tracked())
                        .hint("Give approx_top_k_combine the number to track as its second argument.");
            }
            stored.tally.merge(source.tally);
        }

        @Override
        public Object result(Stored stored) {
            return save(stored);
        }

        @Override
        public Object save(Stored stored) {
            TopItems items = stored.items;
            byte[] body = BatchBytes.write(
                    new Batch(1, Values.toVector(items.stateType(), List.of(items.save(stored.tally)))));
            ByteBuffer bytes = ByteBuffer.allocate(MARK.length() + body.length);
            int size = items.tracked() == AS_GIVEN ? TopItems.DEFAULT_TRACKED : items.tracked();
            return Arrays.asList(
                    bytes.put(MARK.array()).put(body).array(), size, null, "item " + type.sql() + " not null");
        }

        @Override
        public Stored load(FlatVector state, int row) {
            return Stored.read(state, row, type);
        }

        @Override
        public DataType stateType() {
            List<DataType> types = List.of(ScalarType.BINARY, ScalarType.INT, type, ScalarType.STRING);
            return new StructType(IntStream.range(0, types.size())
                    .mapToObj(i -> new Field(FIELDS.get(i), types.get(i), i == 2))
                    .toList());
        }

        @Override
        public boolean skipsNulls() {
            return !ofValues;
        }
    }

    private record Estimate(DataType type, int count) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            FlatVector states = arguments.column(0).flatten();
            List<@Nullable Object> results = new ArrayList<>();
            for (int row = 0; row < states.size(); row++) {
                Stored stored = states.isNull(row) ? null : Stored.read(states, row, type);
                results.add(
                        stored == null ? null : new TopItems(type, count, stored.items.tracked()).result(stored.tally));
            }
            return Values.toVector(Tallying.itemsOf(type), results);
        }
    }
}
