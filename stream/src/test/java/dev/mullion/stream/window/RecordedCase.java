package dev.mullion.stream.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A line of {@code datastream.jsonl}: a job, and what Flink 2.3 answered. */
public record RecordedCase(JsonNode json) {
    /** {@code trail} lists the values that went into this one. */
    public record Event(String key, long ts, long value, String trail) {
        Event plus(Event other) {
            return new Event(key, ts, value + other.value, trail + "," + other.trail);
        }
    }

    public record Fired(String key, Long start, Long end, Long timestamp, String value) {}

    /** The order between keys is free. */
    public record Outcome(Map<String, List<Fired>> firedByKey, List<Event> late) {
        static Outcome of(List<Fired> fired, List<Event> late) {
            return new Outcome(fired.stream().collect(Collectors.groupingBy(each -> String.valueOf(each.key()))), late);
        }

        /** Parallel instances keep the order of late events only within each key. */
        public Outcome withLateByKey() {
            return new Outcome(
                    firedByKey,
                    late.stream().sorted(Comparator.comparing(Event::key)).toList());
        }
    }

    public static List<RecordedCase> all() throws IOException {
        try (InputStream lines = RecordedCase.class.getResourceAsStream("datastream.jsonl")) {
            List<JsonNode> cases = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(lines)
                    .readAll();
            return cases.stream().map(RecordedCase::new).toList();
        }
    }

    public String id() {
        return json.get("id").asText();
    }

    List<Event> events() {
        return events(json.get("events"));
    }

    public Outcome expected() {
        List<Fired> fired = new ArrayList<>();
        for (JsonNode each : json.get("fired")) {
            fired.add(new Fired(
                    each.get("key").textValue(),
                    longOrNull(each.get("start")),
                    longOrNull(each.get("end")),
                    longOrNull(each.get("timestamp")),
                    each.get("value").asText()));
        }
        return Outcome.of(fired, events(json.get("late")));
    }

    private static List<Event> events(JsonNode rows) {
        List<Event> events = new ArrayList<>();
        for (JsonNode row : rows) {
            events.add(new Event(
                    row.get(0).asText(),
                    row.get(1).asLong(),
                    row.get(2).asLong(),
                    row.get(2).asText()));
        }
        return events;
    }

    private static Long longOrNull(JsonNode number) {
        return number.isNull() ? null : number.asLong();
    }
}
