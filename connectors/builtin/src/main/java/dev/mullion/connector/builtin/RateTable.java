package dev.mullion.connector.builtin;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.time.Micros;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The formats {@code rate} and {@code rate-micro-batch}: counted rows with a time. They come in rounds, which are the
 * seconds of the clock for the first and the triggers for the second.
 *
 * @param startMillis the time of the first round, or empty to follow the clock
 */
record RateTable(String description, long rowsPerRound, OptionalLong startMillis, long millisPerRound)
        implements TriggerTable {
    private static final long MILLIS_PER_SECOND = 1000;
    private static final long LAST_MILLIS = 253_402_300_799_999L;

    static RateTable perSecond(TriggerOptions options) {
        long rows = options.number("rowsPerSecond", 1, Integer.MAX_VALUE).orElse(1L);
        options.refuseUnless("rampUpTime", "0s");
        return checked(options, new RateTable("rate", rows, OptionalLong.empty(), MILLIS_PER_SECOND));
    }

    static RateTable perTrigger(TriggerOptions options) {
        long rows =
                options.number("rowsPerBatch", 1, Integer.MAX_VALUE).orElseThrow(() -> options.missing("rowsPerBatch"));
        long start = options.number("startTimestamp", 0, LAST_MILLIS).orElse(0L);
        long advance =
                options.number("advanceMillisPerBatch", 0, Integer.MAX_VALUE).orElse(MILLIS_PER_SECOND);
        return checked(options, new RateTable("rate-micro-batch", rows, OptionalLong.of(start), advance));
    }

    private static RateTable checked(TriggerOptions options, RateTable table) {
        options.number("numPartitions", 1, Integer.MAX_VALUE); // It changes no row.
        options.refuseOthers();
        return table;
    }

    @Override
    public StructType schema() {
        return new StructType().add("timestamp", ScalarType.TIMESTAMP).add("value", ScalarType.BIGINT);
    }

    @Override
    public TriggerSource open(List<Integer> fields, Clock clock) {
        return new Rounds(fields.stream().mapToInt(Integer::intValue).toArray(), clock);
    }

    private record Position(long startMillis, long rounds) implements Serializable {}

    private final class Rounds implements TriggerSource {
        private final int[] fields;
        private final Clock clock;
        private long start;
        private long taken;
        private long last = Long.MAX_VALUE;

        Rounds(int[] fields, Clock clock) {
            this.fields = fields;
            this.clock = clock;
            start = startMillis.orElseGet(clock::millis);
        }

        @Override
        public Optional<Input> next(boolean limited) {
            long from = taken * rowsPerRound;
            taken = Math.max(taken, Math.min(available(), last));
            long to = taken * rowsPerRound;
            return to == from
                    ? Optional.empty()
                    : Optional.of(new Input(output -> emit(from, to, output), String.valueOf(to)));
        }

        @Override
        public Serializable position() {
            return new Position(start, taken);
        }

        @Override
        public void seek(Serializable position) {
            start = ((Position) position).startMillis;
            taken = ((Position) position).rounds;
        }

        @Override
        public void endAtAvailable() {
            last = available();
        }

        private long available() {
            return startMillis.isPresent() ? taken + 1 : (clock.millis() - start) / millisPerRound;
        }

        private void emit(long from, long to, SourceOutput output) {
            for (long first = from; first < to; first += output.batchSize()) {
                int size = (int) Math.min(output.batchSize(), to - first);
                long[] values = LongStream.range(first, first + size).toArray();
                long[] times = LongStream.of(values).map(this::timeOf).toArray();
                output.emit(new Batch(size, new LongVector(size, times, null), new LongVector(size, values, null))
                        .select(fields));
            }
        }

        /** The rows of a second are spread over it, and those of a trigger share one time. */
        private long timeOf(long value) {
            long within = startMillis.isPresent()
                    ? 0
                    : Math.round((double) (value % rowsPerRound) * millisPerRound / rowsPerRound);
            return (start + value / rowsPerRound * millisPerRound + within) * Micros.PER_MILLISECOND;
        }
    }
}
