package dev.mullion.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.connector.kafka.datastream.DeliveryGuarantee;
import dev.mullion.connector.kafka.datastream.KafkaRecordSerializationSchema;
import dev.mullion.connector.kafka.datastream.KafkaSink;
import dev.mullion.connector.kafka.datastream.KafkaSource;
import dev.mullion.connector.kafka.datastream.KafkaSourceBuilder;
import dev.mullion.connector.kafka.datastream.OffsetsInitializer;
import dev.mullion.connector.kafka.datastream.SimpleStringSchema;
import dev.mullion.stream.Configuration;
import dev.mullion.stream.JobClient;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataStreamsTest extends BrokerTestBase {
    @Test
    void windowsFollowTheTimestampsOfEachPartitionAndResume(@TempDir Path checkpoints) throws Exception {
        broker.createTopic(topic, 2);
        String out = newTopic(1);
        send(List.of(
                message(0, 100, "a"),
                message(0, 1100, "b"),
                message(0, 9000, "z"),
                message(1, 200, "a"),
                message(1, 1200, "b")));
        JobClient first = countWords(checkpoints, out);
        await(() -> !values(out).isEmpty());
        first.cancel().get();
        send(List.of(message(1, 1300, "b"), message(1, 2500, "c")));
        JobClient second = countWords(checkpoints, out);
        await(() -> values(out).size() >= 2);
        second.cancel().get();
        assertThat(committed(out))
                .extracting(message -> message.key() + "=" + message.value() + "@" + message.timestamp())
                .containsExactly("a=aa@999", "b=bbb@1999");
    }

    private JobClient countWords(Path checkpoints, String out) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(
                Configuration.fromMap(Map.of("execution.checkpointing.dir", checkpoints.toString())));
        env.enableCheckpointing(100);
        KafkaSink<String> sink = KafkaSink.<String>builder()
                .setBootstrapServers(broker.servers())
                .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                        .setTopic(out)
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .setKeySerializationSchema(
                                (String words) -> words.substring(0, 1).getBytes(UTF_8))
                        .build())
                .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                .build();
        env.fromSource(
                        source().setValueOnlyDeserializer(new SimpleStringSchema())
                                .build(),
                        WatermarkStrategy.forMonotonousTimestamps(),
                        "words")
                .keyBy(word -> word)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(String::concat)
                .sinkTo(sink);
        return env.executeAsync();
    }

    @Test
    void aBoundedSourceEndsAndAFailingDeserializerNamesItsMessage() throws Exception {
        broker.createTopic(topic, 1);
        send(0, "x", "1", "2");
        KafkaSourceBuilder<String> numbers = source().setBounded(OffsetsInitializer.latest())
                .setDeserializer((message, out) ->
                        out.collect(message.offset() + ":" + Integer.valueOf(new String(message.value(), UTF_8))));
        assertThatThrownBy(() -> collect(numbers))
                .hasMessageContaining(
                        "Topic " + topic + ", partition 0, offset 0: the deserializer threw java.lang.NumberFormat");
        assertThat(collect(numbers.setStartingOffsets(
                        OffsetsInitializer.offsets(Map.of(new TopicPartition(topic, 0), 1L)))))
                .containsExactly("1:1", "2:2");
        assertThatThrownBy(() ->
                        collect(numbers.setGroupId(topic).setStartingOffsets(OffsetsInitializer.committedOffsets())))
                .hasMessageContaining("group has no offset");
    }

    private static List<String> collect(KafkaSourceBuilder<String> source) {
        return StreamExecutionEnvironment.getExecutionEnvironment()
                .fromSource(source.build(), WatermarkStrategy.noWatermarks(), "kafka")
                .executeAndCollect(100);
    }

    private KafkaSourceBuilder<String> source() {
        return KafkaSource.<String>builder()
                .setBootstrapServers(broker.servers())
                .setTopics(topic);
    }

    private ProducerRecord<String, String> message(int partition, long millis, String value) {
        return new ProducerRecord<>(topic, partition, millis, null, value);
    }
}
