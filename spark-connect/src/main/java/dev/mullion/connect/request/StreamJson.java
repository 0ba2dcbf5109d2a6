package dev.mullion.connect.request;

import dev.mullion.connect.value.Json;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryProgress;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A streaming query's progress and events, as the JSON that the client reads. */
final class StreamJson {
    private static final DateTimeFormatter MILLISECONDS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private StreamJson() {}

    static String started(StreamingQuery query) {
        Map<String, @Nullable Object> event = named(query.id(), query.runId(), query.name());
        event.put("timestamp", MILLISECONDS.format(Instant.now()));
        return Json.write(event);
    }

    static String ended(StreamingQuery query) {
        Map<String, @Nullable Object> event = named(query.id(), query.runId(), query.name());
        event.put("exception", query.exception().map(Throwable::getMessage).orElse(null));
        event.put(
                "errorClassOnException",
                query.exception().map(error -> error.condition().name()).orElse(null));
        return Json.write(event);
    }

    static Map<String, @Nullable Object> progress(StreamingQueryProgress trigger) {
        Map<String, @Nullable Object> json = named(trigger.id(), trigger.runId(), trigger.name());
        json.put("timestamp", MILLISECONDS.format(trigger.timestamp()));
        json.put("batchId", trigger.batchId());
        json.put("batchDuration", trigger.batchDuration());
        json.put("durationMs", Map.of("triggerExecution", trigger.batchDuration()));
        json.put("numInputRows", trigger.numInputRows());
        json.put("processedRowsPerSecond", trigger.processedRowsPerSecond());
        trigger.watermark().ifPresent(time -> json.put("eventTime", Map.of("watermark", MILLISECONDS.format(time))));
        json.put("stateOperators", trigger.watermark().isPresent() ? List.of(state(trigger)) : List.of());
        json.put(
                "sources",
                trigger.sources().stream()
                        .map(source -> source(source, trigger))
                        .toList());
        json.put("sink", Map.of("description", "sink", "numOutputRows", trigger.numOutputRows()));
        return json;
    }

    private static Map<String, @Nullable Object> named(UUID id, UUID runId, @Nullable String name) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("id", id.toString());
        json.put("runId", runId.toString());
        json.put("name", name);
        return json;
    }

    /** All steps with state count as one. The client needs each key, and those that are not measured are null. */
    private static Map<String, @Nullable Object> state(StreamingQueryProgress trigger) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("operatorName", "all");
        json.put("numRowsDroppedByWatermark", trigger.numRowsDroppedByWatermark());
        Stream.of(
                        "numRowsTotal",
                        "numRowsUpdated",
                        "numRowsRemoved",
                        "allUpdatesTimeMs",
                        "allRemovalsTimeMs",
                        "commitTimeMs",
                        "memoryUsedBytes",
                        "numShufflePartitions",
                        "numStateStoreInstances")
                .forEach(key -> json.put(key, null));
        return json;
    }

    private static Map<String, @Nullable Object> source(
            StreamingQueryProgress.Source source, StreamingQueryProgress trigger) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("description", source.description());
        json.put("startOffset", source.startOffset());
        json.put("endOffset", source.endOffset());
        json.put("latestOffset", null);
        json.put("numInputRows", source.numInputRows());
        json.put("inputRowsPerSecond", null);
        json.put("processedRowsPerSecond", 1000.0 * source.numInputRows() / Math.max(1, trigger.batchDuration()));
        return json;
    }
}
