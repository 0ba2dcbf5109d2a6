package dev.mullion.session.trigger;

import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.source.BufferedSource;
import dev.mullion.engine.source.MarkSections;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.Skipping;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.session.SessionState;
import dev.mullion.streaming.StreamingQueryProgress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Takes the input of each trigger from one source and puts it through that source's gate. */
final class Feed implements AutoCloseable {
    private static final String ENDED = "ended";
    private static final String OWN = "at:";

    private final Gate gate;
    private final TriggerSource source;
    private final SessionState session;
    private final Settings settings;
    private TriggerSource.@Nullable Input next;
    private @Nullable String offset;

    /** As of the last fetch, so that a trigger that is run again sees the same. */
    private boolean hasEnded;

    /** Starts to read the table, for a job that has been built over the gate. */
    Feed(StreamTable table, Gate gate, SessionState session, Settings settings) {
        this.gate = gate;
        this.session = session;
        this.settings = settings;
        source = table instanceof TriggerTable own
                ? own.open(gate.fields(), session.clock())
                : new BufferedSource(
                        table.stream(gate.fields()), table.isEndless(), settings.batchSize(), session.clock());
    }

    TriggerSource source() {
        return source;
    }

    /** Fixes the next trigger's input, and says whether there is any. */
    boolean fetch(boolean limited) throws InterruptedException {
        next = hasEnded ? null : source.next(limited).orElse(null);
        hasEnded |= source.hasEnded();
        return next != null;
    }

    /** Fetches what the last fetch before the position did. */
    boolean fetchAgain() {
        next = source.again().orElse(null);
        return next != null;
    }

    boolean hasEnded() {
        return hasEnded;
    }

    Map<String, Long> position() {
        Map<String, Long> position = new LinkedHashMap<>(Map.of(ENDED, hasEnded ? 1L : 0L));
        MarkSections.put(position, OWN, source.position());
        return position;
    }

    void seek(Map<String, Long> position) {
        hasEnded = position.getOrDefault(ENDED, 0L) != 0;
        source.seek(MarkSections.get(position, OWN));
    }

    void tellOfLimits() {
        if (!source.canGoBack()) {
            Notices.tell(
                    "The source %s cannot go back to a checkpoint. After a restart, the query gets what it gives then.",
                    gate.description());
        }
    }

    /** Takes what was fetched through the job. */
    StreamingQueryProgress.Source deliver() throws InterruptedException {
        String start = offset;
        Delivery delivery = new Delivery();
        TriggerSource.Input input = next;
        next = null;
        if (input != null) {
            offset = input.offset();
            try {
                input.rows().run(delivery);
            } catch (Refused unwanted) {
                // The rest of the input is of no use.
            }
        }
        return new StreamingQueryProgress.Source(gate.description(), start, offset, delivery.rows);
    }

    /** Moves the stream's watermark, unless it brings its own. One that has ended holds nothing back any more. */
    void advance(long watermark) {
        if (hasEnded) {
            gate.emit(Batch.ofWatermark(Operator.FINAL_WATERMARK));
        } else if (!hasOwnWatermark() && watermark != Operator.NO_WATERMARK) {
            gate.emit(Batch.ofWatermark(watermark));
        }
    }

    private boolean hasOwnWatermark() {
        return gate.eventTime() != Table.NO_EVENT_TIME;
    }

    @Override
    public void close() {
        source.close();
    }

    /** Ends a delivery to a job that is ending. */
    private static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final class Delivery implements SourceOutput {
        private long rows;

        @Override
        public int batchSize() {
            return settings.batchSize();
        }

        @Override
        public Clock clock() {
            return session.clock();
        }

        @Override
        public void emit(Batch batch) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the query was stopped");
            }
            rows += batch.size();
            gate.emit(hasOwnWatermark() ? batch : batch.withSteps(Steps.NONE));
            if (gate.isRefused()) {
                throw new Refused();
            }
        }

        @Override
        public void read(List<Piece> pieces, long skipped) {
            Job job = new Job(new Node.Read(pieces), settings, false);
            session.runner().run(job, List.of(), Skipping.first(skipped, this::emit), none -> {});
        }

        @Override
        public void markIdle() {
            gate.markIdle();
        }

        /** A trigger's input is at hand, so it has no wait to end. */
        @Override
        public void onStop(Runnable action) {}
    }
}
