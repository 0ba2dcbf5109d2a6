package dev.mullion.connector.kafka.spark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** The JSON in which Spark's options name partitions, and give each a number. */
final class PartitionJson {
    private static final JsonFactory JSON = new JsonFactory();

    /** Reads the value of one topic, at whose first token the parser stands. */
    private interface TopicReader {
        void read(String topic, JsonParser json) throws IOException;
    }

    private PartitionJson() {}

    static List<TopicPartition> partitions(String option, String text) {
        List<TopicPartition> partitions = new ArrayList<>();
        read(option, text, "like {\"topic\":[0,1]}", (topic, json) -> {
            require(json.currentToken() == JsonToken.START_ARRAY);
            while (json.nextToken() != JsonToken.END_ARRAY) {
                require(json.currentToken() == JsonToken.VALUE_NUMBER_INT);
                partitions.add(new TopicPartition(topic, json.getIntValue()));
            }
        });
        return partitions;
    }

    static Map<TopicPartition, Long> numbers(String option, String text, long least) {
        Map<TopicPartition, Long> numbers = new HashMap<>();
        read(option, text, "like {\"topic\":{\"0\":23,\"1\":42}}", (topic, json) -> {
            require(json.currentToken() == JsonToken.START_OBJECT);
            for (String partition = json.nextFieldName(); partition != null; partition = json.nextFieldName()) {
                require(partition.matches("\\d{1,9}")
                        && json.nextToken() == JsonToken.VALUE_NUMBER_INT
                        && json.getLongValue() >= least);
                numbers.put(new TopicPartition(topic, Integer.parseInt(partition)), json.getLongValue());
            }
        });
        return numbers;
    }

    private static void read(String option, String text, String expected, TopicReader reader) {
        try (JsonParser json = JSON.createParser(text)) {
            require(json.nextToken() == JsonToken.START_OBJECT);
            for (String topic = json.nextFieldName(); topic != null; topic = json.nextFieldName()) {
                json.nextToken();
                reader.read(topic, json);
            }
            require(json.nextToken() == null);
        } catch (IOException e) {
            throw SparkOptions.invalid(option, expected, text).causedBy(e);
        }
    }

    private static void require(boolean holds) throws IOException {
        if (!holds) {
            throw new IOException("JSON of another shape");
        }
    }
}
