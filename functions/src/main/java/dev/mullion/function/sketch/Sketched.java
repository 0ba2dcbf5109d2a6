package dev.mullion.function.sketch;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Cancellation;
import dev.mullion.function.kernel.Ranges;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The aggregator of a {@link Sketcher}, with a result of the given type. A group has no sketch until it has a value. */
record Sketched<S>(Sketcher<S> sketcher, DataType type) implements Aggregator {
    static <S> AggregateCall call(
            Invocation call, Sketcher<S> sketcher, Expression value, DataType type, boolean nullable) {
        return new AggregateCall(call.name(), new Sketched<>(sketcher, type), List.of(value), type, nullable);
    }

    @Override
    public String options() {
        return sketcher.options();
    }

    @Override
    public Accumulator create() {
        return new State();
    }

    @Override
    public Accumulator read(Batch state) {
        FlatVector column = state.column(0).flatten();
        State read = new State();
        for (int row = 0; row < state.size(); row++) {
            read.sketches.add(column.isNull(row) ? null : sketcher.load(column, row));
        }
        return read;
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    /** One sketch serves all the frames that have the same start, where merging would copy it for each row. */
    @Override
    public Optional<Vector> overFrames(Batch arguments, Ranges frames) {
        if (sketcher.isSmall() && !frames.growing()) {
            return Optional.empty();
        }
        FlatVector values = arguments.column(0).flatten();
        Sketcher.Adder<S> adder = sketcher.open(values);
        List<@Nullable Object> results = new ArrayList<>();
        int[] resultOfFrame = new int[frames.size()];
        S sketch = sketcher.create();
        int row = 0;
        for (int frame = 0; frame < frames.size(); frame++) {
            boolean restarts = frame == 0 || frames.starts()[frame] != frames.starts()[frame - 1];
            if (restarts) {
                sketch = sketcher.create();
                row = frames.starts()[frame];
            }
            if (restarts || row < frames.ends()[frame]) {
                Cancellation.checkBeside(frames.size());
                for (; row < frames.ends()[frame]; row++) {
                    if (takes(values, row)) {
                        adder.add(sketch, row);
                    }
                }
                results.add(sketcher.result(sketch));
            }
            resultOfFrame[frame] = results.size() - 1;
        }
        return Optional.of(Values.toVector(type, results).take(resultOfFrame, frames.size()));
    }

    private boolean takes(FlatVector values, int row) {
        return !values.isNull(row) || !sketcher.skipsNulls();
    }

    private final class State implements Accumulator {
        private final List<@Nullable S> sketches = new ArrayList<>();

        @Override
        public void ensureGroups(int groups) {
            while (sketches.size() < groups) {
                sketches.add(null);
            }
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            FlatVector values = arguments.column(0).flatten();
            Sketcher.Adder<S> adder = sketcher.open(values);
            for (int row = 0; row < arguments.size(); row++) {
                if (takes(values, row)) {
                    adder.add(sketch(groups[row]), row);
                }
            }
        }

        @Override
        @SuppressWarnings("unchecked") // The source comes from the same aggregator.
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            List<@Nullable S> others = ((State) source).sketches;
            for (int i = 0; i < count; i++) {
                S other = others.get(from[i]);
                if (other != null) {
                    sketcher.merge(sketch(into[i]), other);
                }
            }
        }

        @Override
        public Batch write(int groups) {
            List<@Nullable Object> saved = new ArrayList<>(groups);
            for (S sketch : sketches.subList(0, groups)) {
                saved.add(sketch == null ? null : sketcher.save(sketch));
            }
            return new Batch(groups, Values.toVector(sketcher.stateType(), saved));
        }

        @Override
        public Vector result(int groups) {
            List<@Nullable Object> results = new ArrayList<>(groups);
            for (S sketch : sketches.subList(0, groups)) {
                results.add(sketcher.result(sketch == null ? sketcher.create() : sketch));
            }
            return Values.toVector(type, results);
        }

        private S sketch(int group) {
            S sketch = sketches.get(group);
            if (sketch == null) {
                sketch = sketcher.create();
                sketches.set(group, sketch);
            }
            return sketch;
        }
    }
}
