package dev.mullion.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.connector.kafka.write.KafkaWriter;
import dev.mullion.connector.kafka.write.Writing;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the sink through the moments at which a job can die. A sink that is left open is one that has crashed. */
class TransactionsTest extends BrokerTestBase {
    private final List<KafkaWriter> opened = new ArrayList<>();
    private final AtomicLong number = new AtomicLong();

    /** What a sink asks of its job. */
    private record Context(@Nullable String durableId, int instance, int instances, AtomicLong number)
            implements OperatorContext {
        @Override
        public long checkpoint() {
            return number.get();
        }

        @Override
        public Settings settings() {
            return Settings.DEFAULTS;
        }

        @Override
        public int batchSize() {
            return settings().batchSize();
        }

        @Override
        public Clock clock() {
            return Clock.system();
        }

        @Override
        public MemoryAccount memory() {
            throw new UnsupportedOperationException();
        }

        @Override
        public UnparsedValues unparsed() {
            throw new UnsupportedOperationException();
        }

        @Override
        public <T> T shared(Class<T> type, Supplier<T> make) {
            return make.get();
        }

        @Override
        public void sideOutput(int tag, Batch rows) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void dropLate(Batch rows) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void markIdle() {}
    }

    @BeforeEach
    void createTopic() throws InterruptedException {
        broker.createTopic(topic, 1);
    }

    @AfterEach
    void closeSinks() {
        opened.forEach(KafkaWriter::close);
    }

    @Test
    void aPreparedTransactionIsSentAgainOnceHoweverOftenTheJobRecovers() throws Exception {
        KafkaWriter sink = resume(List.of());
        write(sink, "a", "b");
        List<Batch> checkpoint = snapshot(sink);
        assertThat(values(topic)).isEmpty();
        resume(checkpoint);
        assertEndsWith(resume(checkpoint), "a", "b");
    }

    @Test
    void storedRowsThatAreNoMessagesAreRefusedAsTheyAreRestored() {
        KafkaWriter sink = resume(List.of());
        write(sink, "a");
        List<Batch> checkpoint = snapshot(sink);
        sink.restore(checkpoint.getFirst());
        Batch misfit = checkpoint.getLast().select(1, 0, 2, 3, 4, 5);
        assertThatThrownBy(() -> CheckpointErrors.whileRestoring("here", "no state", () -> sink.restore(misfit)))
                .hasMessageStartingWith("[CHECKPOINT_REFUSED.DAMAGED]");
    }

    @Test
    void aCommittedTransactionIsNotSentAgainAndALaterOneIsAborted() throws Exception {
        KafkaWriter sink = resume(List.of());
        write(sink, "a");
        List<Batch> checkpoint = snapshot(sink);
        sink.commit(0);
        write(sink, "after the checkpoint");
        snapshot(sink);
        assertEndsWith(resume(checkpoint), "a");
    }

    @Test
    void messagesBetweenASnapshotAndItsCommitAreNotCommittedWithIt() throws Exception {
        KafkaWriter sink = resume(List.of());
        write(sink, "a");
        List<Batch> checkpoint = snapshot(sink);
        write(sink, "after the checkpoint");
        sink.commit(0);
        assertEndsWith(resume(checkpoint), "a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitMayComeAfterTheNextSnapshot(boolean secondCompletes) throws Exception {
        KafkaWriter sink = resume(List.of());
        write(sink, "a");
        List<Batch> first = snapshot(sink);
        write(sink, "b");
        number.set(1);
        List<Batch> second = snapshot(sink);
        write(sink, "c");
        sink.commit(0);
        if (secondCompletes) {
            sink.commit(1);
        }
        number.set(0);
        assertEndsWith(
                resume(secondCompletes ? second : first),
                secondCompletes ? new String[] {"a", "b"} : new String[] {"a"});
    }

    @Test
    void oneInstanceSettlesWhatTwoHadPrepared() throws Exception {
        KafkaWriter one = resume(0, 2, List.of());
        KafkaWriter other = resume(1, 2, List.of());
        write(one, "a");
        write(other, "b");
        List<Batch> checkpoint = new ArrayList<>(snapshot(one));
        checkpoint.addAll(snapshot(other));
        one.commit(0);
        resume(checkpoint);
        assertEndsWith(resume(checkpoint), "a", "b");
    }

    @Test
    void aTransactionThatTimedOutIsSentAgain() throws Exception {
        KafkaWriter sink = resume(List.of(), "transaction.timeout.ms", "2000");
        write(sink, "a");
        snapshot(sink);
        await(() -> admin.describeTransactions(List.of(id()))
                        .description(id())
                        .get()
                        .state()
                == TransactionState.COMPLETE_ABORT);
        sink.commit(0);
        assertEndsWith(sink, "a");
        assertThat(notices).anyMatch(notice -> notice.contains("Starting it again"));
    }

    @Test
    void anOldCheckpointAndASecondCopyOfTheJobAreRefused() throws Exception {
        KafkaWriter sink = resume(List.of());
        write(sink, "a");
        List<Batch> old = snapshot(sink);
        sink.commit(0);
        KafkaWriter copy = resume(old);
        write(copy, "b");
        snapshot(copy);
        copy.commit(0);
        assertThatThrownBy(() -> {
                    write(sink, "b");
                    snapshot(sink);
                })
                .hasMessageContaining("its checkpoint does not know of");
        assertThatThrownBy(() -> resume(old)).hasMessageContaining("its checkpoint does not know of");
        assertEndsWith(copy, "a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"resend", "skip"})
    void theUserDecidesIfKafkaHasForgotten(String decision) throws Exception {
        KafkaWriter sink = resume(List.of());
        write(sink, "a");
        List<Batch> checkpoint = snapshot(sink);
        sink.close();
        admin.deleteConsumerGroups(List.of(id())).all().get();
        assertThatThrownBy(() -> resume(checkpoint))
                .hasMessageContaining("no longer knows")
                .hasMessageContaining("transaction.in.doubt");
        assertEndsWith(
                resume(checkpoint, "transaction.in.doubt", decision),
                decision.equals("resend") ? new String[] {"a"} : new String[0]);
    }

    @Test
    void aRefusedMessageNeverEntersACheckpoint() {
        KafkaWriter sink = resume(List.of(), "max.request.size", "5000000");
        assertThatThrownBy(() -> {
                    write(sink, "x".repeat(2_000_000));
                    snapshot(sink);
                })
                .hasMessageContaining("RecordTooLarge");
    }

    /** Once a last message is visible, so is everything before it. */
    private void assertEndsWith(KafkaWriter sink, String... earlier) throws Exception {
        write(sink, "last");
        snapshot(sink);
        sink.commit(0);
        await(() -> values(topic).contains("last"));
        assertThat(values(topic))
                .isEqualTo(
                        Stream.concat(Arrays.stream(earlier), Stream.of("last")).toList());
    }

    private String id() {
        return Writing.USUAL_PREFIX + "-" + topic;
    }

    @CanIgnoreReturnValue
    private KafkaWriter resume(List<Batch> checkpoint, String... property) {
        return resume(0, 1, checkpoint, property);
    }

    private KafkaWriter resume(int instance, int instances, List<Batch> checkpoint, String... property) {
        Map<String, String> properties = new HashMap<>(Map.of(ClientSettings.SERVERS, broker.servers()));
        if (property.length > 0) {
            properties.put(property[0], property[1]);
        }
        KafkaWriter sink = new KafkaWriter(
                new Writing(new ClientSettings(properties), true, Writing.USUAL_PREFIX),
                new Context(topic, instance, instances, number),
                true);
        opened.add(sink);
        checkpoint.forEach(sink::restore);
        sink.recover();
        return sink;
    }

    private void write(KafkaWriter sink, String... values) {
        sink.push(
                0,
                Messages.toBatch(Arrays.stream(values)
                        .map(value -> new ProducerRecord<byte[], byte[]>(topic, value.getBytes(UTF_8)))
                        .toList()));
    }

    @CanIgnoreReturnValue
    private static List<Batch> snapshot(KafkaWriter sink) {
        List<Batch> state = new ArrayList<>();
        sink.snapshot((keyGroup, rows) -> state.add(rows));
        return state;
    }
}
