package dev.mullion.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndlessStreamsTest extends BrokerTestBase {
    private static final String EVENTS = "millis BIGINT, ts AS TO_TIMESTAMP_LTZ(millis, 3), WATERMARK FOR ts AS ts";
    private static final String PER_SECOND =
            "SELECT min(millis), count(*) FROM t GROUP BY TUMBLE(ts, INTERVAL '1' SECOND)";
    private static final String CSV = "'format' = 'csv'";

    @TempDir
    Path checkpoints;

    @Test
    void theSlowestPartitionHoldsTheWatermarkBack() throws Exception {
        broker.createTopic(topic, 2);
        declare("t", EVENTS, CSV);
        send(0, "100", "1100", "5000");
        Running seen = start("SELECT millis FROM t");
        Running job = start(PER_SECOND);
        await(seen, () -> seen.rows().size() == 3);
        send(1, "200", "1200", "2000");
        await(job, () -> job.rows().size() == 2);
        assertThat(job.rows()).containsExactly("100|2", "1100|2");
    }

    @Test
    void anIdlePartitionDoesNot() throws Exception {
        broker.createTopic(topic, 2);
        declare("t", EVENTS, CSV + ", 'scan.watermark.idle-timeout' = '200 ms'");
        send(0, "100", "200", "5000");
        Running job = start(PER_SECOND);
        await(job, () -> !job.rows().isEmpty());
        assertThat(job.rows()).containsExactly("100|2");
    }

    @Test
    void newPartitionsAndTopicsAreReadFromTheirBeginning() throws Exception {
        session.execute("""
                CREATE TABLE t (s STRING) WITH ('connector' = 'kafka', 'topic-pattern' = '%s.*', 'properties.bootstrap.servers' = '%s',
                  'format' = 'raw', 'scan.topic-partition-discovery.interval' = '100 ms')""".formatted(topic, broker.servers()));
        Running job = start("SELECT * FROM t");
        broker.createTopic(topic, 1);
        send(0, "a");
        await(job, () -> job.rows().size() == 1);
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all().get();
        broker.createTopic(topic + "-more", 1);
        send(1, "b");
        send(List.of(new ProducerRecord<>(topic + "-more", "c")));
        await(job, () -> job.rows().size() == 3);
        assertThat(job.rows()).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void aStoppedJobResumesWithItsWindowsAndLetters() throws Exception {
        broker.createTopic(topic, 1);
        String out = newTopic(1);
        String dead = newTopic(1);
        declare("t", EVENTS, CSV + ", 'scan.dead-letter-table' = 'dead', 'properties.group.id' = '" + topic + "'");
        declare("out", "first BIGINT, n BIGINT", "kafka", out, CSV);
        declare("dead", "`value` BYTES", "kafka", dead, "'format' = 'raw'");
        useCheckpoints();
        send(0, "100", "bad", "1100");
        Running first = start("INSERT INTO out " + PER_SECOND);
        await(first, () -> values(out).size() == 1);
        first.stop();
        assertThat(groupOffset()).isEqualTo(3);
        // As after a week: a job that was stopped cleanly needs nothing of what Kafka remembers.
        admin.deleteConsumerGroups(admin.listGroups().all().get().stream()
                        .map(GroupListing::groupId)
                        .toList())
                .all()
                .get();

        send(0, "1200", "worse", "2000");
        Running second = start("INSERT INTO out " + PER_SECOND);
        await(second, () -> values(out).size() >= 2 && values(dead).size() >= 2);
        second.stop();
        assertThat(values(out)).containsExactly("100,1", "1100,2");
        assertThat(values(dead)).containsExactly("bad", "worse");
    }

    @Test
    void withoutCheckpointsAGroupCanKeepThePosition() throws Exception {
        broker.createTopic(topic, 1);
        set("execution.runtime-mode", "streaming");
        declare(
                "t",
                "s STRING",
                "'format' = 'raw', 'scan.bounded.mode' = 'latest-offset', 'properties.enable.auto.commit' = 'true', 'properties.group.id' = '"
                        + topic + "'");
        send(0, "a", "b");
        assertThat(rows("SELECT * FROM t")).containsExactly("a", "b");
        send(0, "c");
        assertThat(rows("SELECT * FROM t")).containsExactly("c");
    }

    @Test
    void offsetsThatWereDeletedAreAnErrorUnlessTheUserAllowsIt() throws Exception {
        broker.createTopic(topic, 1);
        declare("t", "s STRING", "'format' = 'raw'");
        declare("lenient", "s STRING", "'format' = 'raw', 'scan.fail-on-data-loss' = 'false'");
        String out = newTopic(1);
        declare("out", "s STRING", "kafka", out, "'format' = 'raw'");
        useCheckpoints();
        send(0, "a");
        Running first = start("INSERT INTO out SELECT * FROM t");
        await(first, () -> !values(out).isEmpty());
        first.stop();
        send(0, "b", "c", "d");
        deleteBefore(3);
        String loss = "Topic " + topic + ", partition 0: the offsets 1 to 2 were deleted";
        assertThatThrownBy(() -> rows("INSERT INTO out SELECT * FROM t")).hasMessageContaining(loss);
        Running second = start("INSERT INTO out SELECT * FROM lenient");
        await(second, () -> values(out).size() > 1);
        assertThat(values(out)).containsExactly("a", "d");
        assertThat(notices).anyMatch(notice -> notice.contains(loss));
    }

    @Test
    void aDeletedTopicIsAnError() throws Exception {
        broker.createTopic(topic, 1);
        declare("t", "s STRING", "'format' = 'raw'");
        send(0, "a");
        Running job = start("SELECT * FROM t");
        await(job, () -> !job.rows().isEmpty());
        deleteTopic(topic);
        assertThatThrownBy(job.end()::get).hasMessageContaining(topic + " was deleted");
    }

    @Test
    void aJobOutlivesItsBrokerAndSaysSo() throws Exception {
        broker.createTopic(topic, 2);
        String out = newTopic(2);
        declare("t", "n BIGINT", CSV);
        declare("out", "n BIGINT", "kafka", out, CSV);
        List<String> numbers =
                IntStream.range(0, 20000).mapToObj(String::valueOf).toList();
        send(0, numbers.subList(0, 10000).toArray(String[]::new));
        useCheckpoints();
        Running job = start("INSERT INTO out SELECT * FROM t");
        await(job, () -> !values(out).isEmpty());
        send(1, numbers.subList(10000, 19999).toArray(String[]::new));
        declare("impatient", "n BIGINT", CSV + """
                , 'scan.bounded.mode' = 'latest-offset', 'properties.default.api.timeout.ms' = '200',
                'properties.request.timeout.ms' = '200'""");
        // Its questions time out, and it asks them again of new clients.
        declare("late", "n BIGINT", CSV + """
                , 'properties.default.api.timeout.ms' = '1000', 'properties.request.timeout.ms' = '1000'""");
        broker.kill();
        Running late = start("SELECT * FROM late");
        try {
            assertThatThrownBy(() -> rows("SELECT * FROM impatient"))
                    .hasMessageContaining("Could not look up the topic " + topic + " at " + broker.servers());
            await(job, () -> notices.stream().anyMatch(notice -> notice.contains("does not answer")));
        } finally {
            broker.restart();
        }
        send(0, numbers.getLast());
        await(job, () -> values(out).size() >= numbers.size());
        await(late, () -> late.rows().size() == numbers.size());
        job.stop();
        assertThat(values(out).stream().sorted(Comparator.comparing(Integer::valueOf)))
                .isEqualTo(numbers);
    }

    private void useCheckpoints() {
        set("execution.checkpointing.dir", checkpoints);
        set("execution.checkpointing.interval", "100 ms");
    }

    private long groupOffset() throws Exception {
        return admin.listConsumerGroupOffsets(topic)
                .partitionsToOffsetAndMetadata()
                .get()
                .get(new TopicPartition(topic, 0))
                .offset();
    }
}
