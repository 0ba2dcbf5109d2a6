package dev.mullion.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.streaming.Trigger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topics that Kafka or its other clients change under a job, and topics with limits of their own. */
class ChangingTopicsTest extends BrokerTestBase {
    private static final String RAW = "'format' = 'raw'";
    private static final String BOUNDED = RAW + ", 'scan.bounded.mode' = 'latest-offset'";

    @Test
    void aStreamThatAllowsLossOutlivesOneOfItsTopics() throws Exception {
        broker.createTopic(topic, 1);
        String other = newTopic(1);
        String discovery = RAW + ", 'scan.topic-partition-discovery.interval' = '50 ms'";
        declare("strict", "s STRING", "kafka", topic + ";" + other, discovery);
        declare(
                "lenient",
                "s STRING",
                "kafka",
                topic + ";" + other,
                discovery + ", 'scan.fail-on-data-loss' = 'false'");
        send(0, "a");
        var strict = start("SELECT * FROM strict");
        var lenient = start("SELECT * FROM lenient");
        await(lenient, () -> !lenient.rows().isEmpty() && !strict.rows().isEmpty());

        deleteTopic(other);
        String loss = other + " was deleted";
        await(lenient, () -> notices.stream().anyMatch(notice -> notice.contains(loss)));
        send(0, "b");
        await(lenient, () -> lenient.rows().size() == 2);

        assertThat(lenient.rows()).containsExactly("a", "b");
        assertThatThrownBy(strict.end()::get).hasMessageContainingAll("KAFKA_DATA_LOSS", loss);
    }

    @Test
    void triggersThatAllowLossGoOnWithoutADeletedTopic(@TempDir Path checkpoints) throws Exception {
        broker.createTopic(topic, 1);
        String other = newTopic(1);
        List<String> seen = new CopyOnWriteArrayList<>();
        Consumer<Boolean> run = failsOnLoss -> session.readStream()
                .format("kafka")
                .option("kafka.bootstrap.servers", broker.servers())
                .option("subscribe", topic + "," + other)
                .option("failOnDataLoss", failsOnLoss)
                .load()
                .selectExpr("string(value)")
                .writeStream()
                .option("checkpointLocation", checkpoints.toString())
                .trigger(Trigger.AvailableNow())
                .foreachBatch((rows, id) -> seen.add(rows.collect().toString()))
                .start()
                .awaitTermination();
        run.accept(true);
        deleteTopic(other);
        send(0, "a");

        assertThatThrownBy(() -> run.accept(true)).hasMessageContainingAll(other, "no longer exists");
        run.accept(false);
        assertThat(seen).containsExactly("[[a]]");
    }

    @Test
    void aSinkWhoseTopicIsDeletedSaysSo() throws Exception {
        broker.createTopic(topic, 1);
        String out = newTopic(1);
        declare("t", "s STRING", RAW);
        declare("out", "s STRING", "kafka", out, RAW);
        send(0, "a");
        var job = start("INSERT INTO out SELECT * FROM t");
        await(job, () -> !values(out).isEmpty());
        deleteTopic(out);

        await(() -> {
            send(0, "more");
            return job.end().isDone();
        });
        assertThatThrownBy(job.end()::get).hasMessageContaining("has no topic " + out);
    }

    @Test
    void readingStartsAndStopsInTheGapsThatCompactionLeaves() throws Exception {
        broker.createTopic(
                topic, 1, Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
        long now = System.currentTimeMillis();
        List<String> keys = List.of("gone", "a", "gone", "gone", "b", "gone", "c");
        for (int offset = 0; offset < keys.size(); offset++) {
            String key = keys.get(offset);
            send(List.of(new ProducerRecord<>(topic, 0, now - 1000 + 10L * offset, key, key)));
        }
        await(() -> values(topic).size() == 4);
        declare("t", "s STRING", RAW + """
                , 'scan.startup.mode' = 'specific-offsets', 'scan.startup.specific-offsets' = 'partition:0,offset:0',
                'scan.bounded.mode' = 'specific-offsets', 'scan.bounded.specific-offsets' = 'partition:0,offset:3'""");

        assertThat(rows("SELECT * FROM t")).containsExactly("a");
    }

    @Test
    void aTopicThatTakesOnlySmallBatchesGetsEveryMessage() throws Exception {
        broker.createTopic(topic, 1, Map.of("max.message.bytes", "20000"));
        declare("t", "n BIGINT", BOUNDED);

        session.execute("INSERT INTO t SELECT id FROM range(20000)");

        assertThat(rows("SELECT n FROM t")).isEqualTo(rows("SELECT id FROM range(20000)"));
    }

    @Test
    void aGroupsOffsetsAreReadOnceTheirTransactionHasEnded() throws Exception {
        broker.createTopic(topic, 1);
        send(0, "a", "b", "c");
        declare("t", "s STRING", BOUNDED + ", 'properties.group.id' = '" + topic + "'");
        try (KafkaProducer<String, String> producer = producer(Map.of("transactional.id", topic));
                KafkaConsumer<String, String> member = new KafkaConsumer<>(
                        Map.of("bootstrap.servers", broker.servers(), "group.id", topic),
                        new StringDeserializer(),
                        new StringDeserializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.sendOffsetsToTransaction(
                    Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(2)), member.groupMetadata());
            var job = start("SELECT * FROM t");
            Thread.sleep(700); // A job that does not wait has the time to show it.
            producer.commitTransaction();
            job.end().get();

            assertThat(job.rows()).containsExactly("c");
        }
    }
}
