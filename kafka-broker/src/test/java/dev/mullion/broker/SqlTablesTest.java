package dev.mullion.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTablesTest extends BrokerTestBase {
    private static final String BOUNDED = "'scan.bounded.mode' = 'latest-offset', ";
    private static final String JSON = BOUNDED + "'format' = 'json'";

    @BeforeEach
    void createTopic() throws InterruptedException {
        broker.createTopic(topic, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            json | batch     | {"n":1,"s":"a,\\"b","ts":"2024-05-06 09:00:00.125000","d":1.50}
            csv  | streaming | 1,"a,""b",2024-05-06 09:00:00.125,1.50
            """)
    void rowsComeBackAsTheyWereWritten(String format, String mode, String first) {
        set("execution.runtime-mode", mode);
        declare(
                "t",
                "n INT, s STRING, ts TIMESTAMP(3), d DECIMAL(5, 2)",
                BOUNDED + "'sink.partitioner' = 'fixed', 'format' = '" + format + "'");
        session.execute(
                "INSERT INTO t VALUES (1, 'a,\"b', TIMESTAMP_NTZ '2024-05-06 09:00:00.125', 1.5), (NULL, 'é\\nz', NULL, NULL)");
        assertThat(values(topic)).hasSize(2).startsWith(first);
        assertThat(rows("SELECT * FROM t"))
                .containsExactly("1|a,\"b|2024-05-06 09:00:00.125|1.50", "null|é\nz|null|null");
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({"json, 1, 7", "json, 3, 4096", "csv, 2, 100"})
    void manyMessagesKeepTheirOrderWithinEachPartition(String format, int threads, int batchSize) {
        set("mullion.threads", threads);
        set("mullion.batch.size", batchSize);
        declare(
                "t",
                "k INT, n BIGINT, p INT METADATA FROM 'partition' VIRTUAL",
                BOUNDED + "'key.format' = 'raw', 'key.fields' = 'k', 'format' = '" + format + "'");
        session.execute("INSERT INTO t SELECT CAST(id % 5 AS INT), id FROM range(20000)");
        set("execution.runtime-mode", "streaming");
        List<String> rows = rows("SELECT p, n FROM t");
        assertThat(rows).hasSize(20000).doesNotHaveDuplicates();
        for (String partition : List.of("0|", "1|")) {
            assertThat(rows.stream()
                            .filter(row -> row.startsWith(partition))
                            .map(row -> Long.valueOf(row.substring(2))))
                    .isNotEmpty()
                    .isSorted();
        }
    }

    @Test
    void rawValuesAreTextOrNumbers() {
        declare(
                "t",
                "n SMALLINT",
                BOUNDED + "'format' = 'raw', 'raw.endianness' = 'little-endian', 'sink.partitioner' = 'fixed'");
        declare("text", "s STRING", BOUNDED + "'format' = 'raw'");
        declare("wide", "s STRING", BOUNDED + "'format' = 'raw', 'raw.charset' = 'UTF-16LE'");
        session.execute("INSERT INTO t VALUES (25185S), (NULL)");
        assertThat(values(topic)).containsExactly("ab", null);
        assertThat(rows("SELECT * FROM t")).containsExactly("25185", "null");
        assertThat(rows("SELECT * FROM text")).containsExactly("ab", "null");
        assertThat(rows("SELECT * FROM wide")).containsExactly("\u6261", "null");
        send(1, "abc");
        assertThatThrownBy(() -> rows("SELECT * FROM t"))
                .hasMessageContaining("partition 1, offset 0: a SMALLINT has 2 bytes, not 3");
    }

    @Test
    void keysAndMetadataAreWrittenAndRead() {
        declare("t", """
                at TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', `offset` INT METADATA VIRTUAL, k_id INT, id STRING,
                headers MAP<STRING, BYTES> METADATA, kind STRING METADATA FROM 'timestamp-type' VIRTUAL""", BOUNDED + """
                'key.format' = 'json', 'key.fields' = 'k_id', 'key.fields-prefix' = 'k_', 'value.fields-include' = 'EXCEPT_KEY',
                'value.format' = 'csv', 'value.csv.null-literal' = 'none', 'sink.partitioner' = 'fixed'""");
        session.execute("INSERT INTO t VALUES (TIMESTAMP '2024-01-01 00:00:00.007', 5, NULL, map('h', X'41'))");
        ConsumerRecord<String, String> message = committed(topic).getFirst();
        assertThat(List.of(message.key(), message.value(), message.timestamp()))
                .containsExactly("{\"id\":5}", "none", 1704067200007L);
        assertThat(message.headers().lastHeader("h").value()).containsExactly('A');
        send(List.of(new ProducerRecord<>(topic, 0, 0L, null, "x")));
        assertThat(rows("SELECT * FROM t"))
                .containsExactly(
                        "2024-01-01 00:00:00.007|0|5|null|{h -> A}|CreateTime",
                        "1970-01-01 00:00:00|1|null|x|{}|CreateTime");
    }

    @Test
    void rowsNameTheirTopicAmongThoseOfTheTable() throws InterruptedException {
        String other = newTopic(1);
        declare("t", "n INT, topic STRING METADATA", "kafka", topic + ";" + other, JSON);
        session.execute("INSERT INTO t VALUES (1, '%s'), (2, '%s')".formatted(topic, other));
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrder("1|" + topic, "2|" + other);
        assertThatThrownBy(() -> session.execute("INSERT INTO t VALUES (3, 'elsewhere')"))
                .hasMessageContaining("meant for the topic elsewhere");
    }

    @Test
    void anArrayIsSeveralRowsAndATombstoneIsNone() {
        send(0, "[{\"n\":1},{\"n\":2}]", null, "{\"n\":3}");
        declare("t", "n INT, `offset` BIGINT METADATA VIRTUAL", JSON);
        assertThat(rows("SELECT * FROM t")).containsExactly("1|0", "2|0", "3|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            'scan.startup.mode' = 'latest-offset', 'scan.bounded.mode' = 'latest-offset' |
            'scan.startup.mode' = 'timestamp', 'scan.startup.timestamp-millis' = '15', 'scan.bounded.mode' = 'latest-offset' | b c
            'scan.bounded.mode' = 'timestamp', 'scan.bounded.timestamp-millis' = '30' | a b z
            'scan.startup.mode' = 'specific-offsets', 'scan.startup.specific-offsets' = 'partition:0,offset:2', 'scan.bounded.mode' = 'latest-offset' | c z
            'scan.bounded.mode' = 'specific-offsets', 'scan.bounded.specific-offsets' = 'partition:0,offset:1' | a
            """)
    void readingStartsAndStopsWhereItIsTold(String options, String expected) {
        send(List.of(
                new ProducerRecord<>(topic, 0, 10L, null, "a"),
                new ProducerRecord<>(topic, 0, 20L, null, "b"),
                new ProducerRecord<>(topic, 0, 30L, null, "c"),
                new ProducerRecord<>(topic, 1, 10L, null, "z")));
        declare("t", "s STRING", "'format' = 'raw', " + options);
        for (String mode : List.of("batch", "streaming")) {
            set("execution.runtime-mode", mode);
            assertThat(rows("SELECT * FROM t"))
                    .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(" "));
        }
    }

    @Test
    void onlyCommittedMessagesAreReadByDefault() throws Exception {
        try (KafkaProducer<String, String> producer = producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 0, null, "kept")).get();
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 0, null, "aborted")).get();
            producer.abortTransaction();
        }
        await(() -> !values(topic).isEmpty());
        declare("t", "s STRING", BOUNDED + "'format' = 'raw'");
        declare("dirty", "s STRING", BOUNDED + "'format' = 'raw', 'properties.isolation.level' = 'read_uncommitted'");
        assertThat(rows("SELECT * FROM t")).containsExactly("kept");
        assertThat(rows("SELECT * FROM dirty")).containsExactly("kept", "aborted");
    }

    @Test
    void aMessageThatCannotBeParsedIsNamed() {
        send(1, "{\"n\":1}", "{\"n\":\"one\"}", "{oops");
        declare("t", "n INT", JSON);
        declare("lenient", "n INT", JSON + ", 'json.ignore-parse-errors' = 'true'");
        assertThatThrownBy(() -> rows("SELECT * FROM t"))
                .hasMessageContaining("Topic " + topic + ", partition 1, offset 1: ")
                .hasMessageContaining("not a valid INT");
        assertThat(rows("SELECT * FROM lenient")).containsExactly("1", "null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "streaming"})
    void deadLettersGoToTheirTableOnce(String mode) throws InterruptedException {
        set("execution.runtime-mode", mode);
        String letters = newTopic(1);
        send(0, "1,a", "x,b", "3", "4,\"d", "5,e");
        declare("t", "n INT NOT NULL, s STRING", BOUNDED + "'format' = 'csv', 'scan.dead-letter-table' = 'dead'");
        declare("dead", "`offset` BIGINT, `value` STRING, error STRING", "kafka", letters, JSON);
        assertThat(rows("SELECT s FROM t UNION ALL SELECT CAST(n AS STRING) FROM t"))
                .containsExactlyInAnyOrder("a", "e", "1", "5");
        assertThat(rows("SELECT * FROM dead"))
                .containsExactly(
                        "1|x,b|in n, 'x' is not a valid INT",
                        "2|3|there are 1 fields, not 2",
                        "3|4,\"d|the quotes of field 2 are broken");
    }

    @Test
    void updatesAreWrittenAsUpsertsAndReadAsATable() throws InterruptedException {
        String counts = newTopic(1);
        set("execution.runtime-mode", "streaming");
        set("mullion.batch.size", 1);
        send(0, "a", "b", "a", "b", "a");
        declare("t", "word STRING", BOUNDED + "'format' = 'raw'");
        declare(
                "counts",
                "word STRING, n BIGINT, PRIMARY KEY (word) NOT ENFORCED",
                "upsert-kafka",
                counts,
                BOUNDED + "'key.format' = 'raw', 'value.format' = 'csv'");
        session.execute("INSERT INTO counts SELECT word, count(*) FROM t GROUP BY word HAVING count(*) < 3");
        assertThat(keysAndValues(counts)).containsExactly("a=a,1", "b=b,1", "a=a,2", "b=b,2", "a=null");
        assertThat(rows("SELECT * FROM counts")).containsExactly("b|2");
        set("execution.runtime-mode", "batch");
        assertThat(rows("SELECT * FROM counts")).containsExactly("b|2");
    }

    @Test
    void aMissingTopicIsAnError() {
        declare("t", "n INT", "kafka", "absent", JSON);
        assertThatThrownBy(() -> rows("SELECT * FROM t")).hasMessageContaining("has no topic absent");
        assertThatThrownBy(() -> session.execute("INSERT INTO t VALUES (1)"))
                .hasMessageContaining("has no topic absent");
    }

    @Test
    void aRefusedMessageFailsTheWrite() {
        declare("t", "s STRING", "'format' = 'raw'");
        assertThatThrownBy(() -> session.execute("INSERT INTO t SELECT repeat('x', 2000000)"))
                .hasMessageContaining("RecordTooLarge");
    }

    @Test
    void clientsLogInAndSecretsStayHidden() {
        String login = "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"" + LocalBroker.USER
                + "\" ";
        declareWithLogin("t", login + "password=\"" + LocalBroker.PASSWORD + "\";");
        session.execute("INSERT INTO t VALUES (1)");
        assertThat(rows("SELECT * FROM t")).containsExactly("1");
        assertThat(rows("EXPLAIN EXTENDED SELECT * FROM t").toString())
                .contains(topic)
                .doesNotContain(LocalBroker.PASSWORD);

        declareWithLogin("wrong", login + "password=\"hunter2\";");
        declareWithLogin("garbled", login + "password=my hunter2;");
        Map.of("wrong", "Authentication failed", "garbled", "sasl.jaas.config cannot be parsed")
                .forEach((table, reason) -> {
                    for (String statement : List.of("SELECT * FROM " + table, "INSERT INTO " + table + " VALUES (1)")) {
                        assertThatThrownBy(() -> rows(statement))
                                .hasMessageContaining(reason)
                                .hasMessageNotContaining("hunter2")
                                .hasNoCause();
                    }
                });
    }

    private void declareWithLogin(String name, String jaas) {
        session.execute("""
                CREATE TABLE %s (n INT) WITH (type = 'kafka', topic = '%s', bootstrap.servers = '%s', %s,
                  'properties.security.protocol' = 'SASL_PLAINTEXT', 'properties.sasl.mechanism' = 'PLAIN', 'properties.sasl.jaas.config' = '%s')""".formatted(name, topic, broker.saslServers(), JSON, jaas));
    }
}
