package dev.mullion.connect.request;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Json;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryProgress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.connect.proto.StreamingQueryEventType;
import org.apache.spark.connect.proto.StreamingQueryListenerBusCommand;
import org.apache.spark.connect.proto.StreamingQueryListenerEventsResult;

/** Feeds the listeners of {@code spark.streams.addListener}, which run in the client, for as long as it has any. */
final class StreamEvents {
    private static final int POLL_MILLIS = 50;

    private final ClientSession client;
    private final Consumer<StreamingQueryListenerEventsResult> output;
    private final Map<UUID, Long> lastBatches = new HashMap<>();
    private final Set<UUID> ended = new HashSet<>();

    StreamEvents(ClientSession client, Consumer<StreamingQueryListenerEventsResult> output) {
        this.client = client;
        this.output = output;
    }

    void answer(StreamingQueryListenerBusCommand call) {
        client.isListening().set(call.getAddListenerBusListener());
        if (!call.getAddListenerBusListener()) {
            return;
        }
        news();
        output.accept(StreamingQueryListenerEventsResult.newBuilder()
                .setListenerBusListenerAdded(true)
                .build());
        try {
            for (boolean goesOn = true; goesOn; ) {
                Thread.sleep(POLL_MILLIS);
                goesOn = client.isListening().get();
                StreamingQueryListenerEventsResult events = news();
                if (events.getEventsCount() > 0) {
                    output.accept(events);
                }
            }
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }

    /** What has happened since the last call. */
    @CanIgnoreReturnValue
    private StreamingQueryListenerEventsResult news() {
        StreamingQueryListenerEventsResult.Builder events = StreamingQueryListenerEventsResult.newBuilder();
        List<StreamingQuery> queries = client.queries().all();
        ended.retainAll(queries.stream().map(StreamingQuery::runId).collect(Collectors.toSet()));
        for (StreamingQuery query : queries) {
            if (ended.contains(query.runId())) {
                continue;
            }
            boolean isActive = query.isActive();
            for (StreamingQueryProgress trigger : query.recentProgress()) {
                if (trigger.batchId() > lastBatches.getOrDefault(query.runId(), -1L)) {
                    lastBatches.put(query.runId(), trigger.batchId());
                    events.addEventsBuilder()
                            .setEventType(StreamingQueryEventType.QUERY_PROGRESS_EVENT)
                            .setEventJson(Json.write(Map.of("progress", StreamJson.progress(trigger))));
                }
            }
            if (!isActive) {
                ended.add(query.runId());
                lastBatches.remove(query.runId());
                events.addEventsBuilder()
                        .setEventType(StreamingQueryEventType.QUERY_TERMINATED_EVENT)
                        .setEventJson(StreamJson.ended(query));
            }
        }
        return events.build();
    }
}
