package dev.mullion;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.stored.ObjectBytes;
import dev.mullion.udf.Aggregator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A program's aggregate as one of the engine's. A group's state is its buffer, in its stored form. */
record UserAggregate<I extends @Nullable Object, B, O extends @Nullable Object>(
        String name, Aggregator<I, B, O> user, StructType arguments, Class<?> input, DataType result)
        implements dev.mullion.function.kernel.Aggregator {
    static <I extends @Nullable Object, B, O extends @Nullable Object> UserDefinedFunction of(
            Aggregator<I, B, O> user, DataType result) {
        Class<?> input = UserCalls.parameterClasses(user, "reduce", 2).getLast();
        return new UserDefinedFunction(
                "UDAF",
                true,
                (name, deterministic) -> FunctionDefinition.named(name)
                        .argumentsFrom(1)
                        .doc("An aggregate that the program has defined.")
                        .aggregate(call -> new AggregateCall(
                                name,
                                new UserAggregate<>(name, user, fields(call, input), input, result),
                                call.arguments(),
                                result,
                                true)));
    }

    /** The arguments, under the names of the record that takes them. */
    private static StructType fields(Invocation call, Class<?> input) {
        List<ClassShape.Property> parts =
                input.isRecord() ? ClassShape.of(input).properties() : List.of();
        return new StructType(IntStream.range(0, call.count())
                .mapToObj(i -> new Field(i < parts.size() ? parts.get(i).name() : "_" + (i + 1), call.type(i), true))
                .toList());
    }

    @Override
    public Accumulator create() {
        return new Buffers();
    }

    @Override
    public Accumulator read(Batch state) {
        Buffers read = new Buffers();
        ObjectBytes objects = new ObjectBytes(ProgramClasses.of(user));
        BytesVector stored = (BytesVector) state.column(0).flatten();
        for (int group = 0; group < state.size(); group++) {
            read.buffers.add(stored.isNull(group) ? null : UserFunctions.as(objects.read(stored.get(group))));
        }
        return read;
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    private final class Buffers implements Accumulator {
        /** Null for a group that has no row. */
        final List<@Nullable B> buffers = new ArrayList<>();

        private final Copier copier = new Copier();

        @Override
        public void ensureGroups(int groups) {
            buffers.addAll(Collections.nCopies(Math.max(0, groups - buffers.size()), null));
        }

        @Override
        public void add(int[] groups, Batch values) {
            UserCalls.guarded(name, () -> {
                List<Row> rows = JavaValues.rows(values, arguments);
                Function<Row, ?> inputOf = values.width() > 1 && input != Object.class
                        ? JavaObjects.builder(arguments, input)
                        : row -> row;
                for (int row = 0; row < rows.size(); row++) {
                    Object value = values.width() == 1
                            ? JavaObjects.convert(rows.get(row).get(0), input)
                            : inputOf.apply(rows.get(row));
                    buffers.set(
                            groups[row],
                            Objects.requireNonNull(
                                    user.reduce(bufferOf(groups[row]), UserFunctions.as(value)), "reduce gave null"));
                }
                return buffers;
            });
        }

        /** The program's merge may change or keep its second buffer, so it gets a copy. */
        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            List<@Nullable B> others = UserFunctions.<Buffers>as(source).buffers;
            UserCalls.guarded(name, () -> {
                for (int i = 0; i < count; i++) {
                    B own = buffers.get(into[i]);
                    B other = others.get(from[i]);
                    if (other != null) {
                        buffers.set(into[i], own == null ? copier.copy(other) : user.merge(own, copier.copy(other)));
                    }
                }
                return buffers;
            });
        }

        @Override
        public Batch write(int groups) {
            return new Batch(groups, mapped(groups, ScalarType.BINARY, group -> {
                B buffer = buffers.get(group);
                return buffer == null ? null : ObjectBytes.write(buffer, name);
            }));
        }

        @Override
        public Vector result(int groups) {
            return mapped(groups, result, group -> JavaValues.toStored(user.finish(bufferOf(group)), result, true));
        }

        private Vector mapped(int groups, DataType type, IntFunction<@Nullable Object> value) {
            return UserCalls.guarded(
                    name,
                    () -> Values.toVector(
                            type, IntStream.range(0, groups).mapToObj(value).toList()));
        }

        private B bufferOf(int group) {
            return Objects.requireNonNullElseGet(buffers.get(group), user::zero);
        }
    }
}
