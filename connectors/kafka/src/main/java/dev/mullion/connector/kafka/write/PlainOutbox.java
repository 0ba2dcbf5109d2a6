package dev.mullion.connector.kafka.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.engine.clock.Clock;

/** Messages are visible at once, and sent at least once: a checkpoint waits until Kafka has them. */
final class PlainOutbox implements Outbox {
    private static final long CHECK_MILLIS = 1000;

    private final Sender sender;
    private final Clock clock;
    private long nextCheck = Clock.NEVER;

    PlainOutbox(Sender sender, Clock clock) {
        this.sender = sender;
        this.clock = clock;
    }

    @Override
    public void send(Batch messages) {
        sender.send(Messages.fromBatch(messages));
        nextCheck = Math.min(nextCheck, clock.millis() + CHECK_MILLIS);
    }

    @Override
    public void flush() {
        sender.flush();
    }

    @Override
    public long nextTimer() {
        return nextCheck;
    }

    /** A refusal must stop the job also if no row follows. */
    @Override
    public void onTime() {
        nextCheck = sender.isWaiting() ? clock.millis() + CHECK_MILLIS : Clock.NEVER;
        sender.check();
    }

    @Override
    public void close() {
        sender.close();
    }
}
