package dev.mullion.connect.session;

import com.google.common.cache.Cache;
import dev.mullion.columns.error.Condition;
import dev.mullion.streaming.StreamingQuery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session's streaming queries, by the ids of their runs. A client never says that it is done with one. */
public final class StreamRuns {
    private static final int MOST_ENDED = 1000;

    /** As in Spark. */
    private static final Duration UNASKED_LIFE = Duration.ofHours(1);

    private final Map<String, StreamingQuery> running = new HashMap<>();
    private final Cache<String, StreamingQuery> ended =
            Recent.atMost(MOST_ENDED).expireAfterAccess(UNASKED_LIFE).build();

    public synchronized void add(StreamingQuery query) {
        running.put(query.runId().toString(), query);
        tidy();
    }

    public synchronized StreamingQuery get(String runId) {
        StreamingQuery query = running.containsKey(runId) ? running.get(runId) : ended.getIfPresent(runId);
        if (query == null) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .error("The session has no streaming query with the run id %s.", runId)
                    .hint("One that has ended is forgotten after an hour, or after " + MOST_ENDED + " others.");
        }
        return query;
    }

    public synchronized List<StreamingQuery> all() {
        List<StreamingQuery> all = new ArrayList<>(ended.asMap().values());
        all.addAll(running.values());
        return all;
    }

    /** Lets go of the plans, state and sinks of those that have ended. */
    public synchronized void tidy() {
        running.values().stream().filter(query -> !query.isActive()).toList().forEach(query -> {
            running.remove(query.runId().toString());
            ended.put(query.runId().toString(), EndedQuery.of(query));
        });
        ended.cleanUp();
    }
}
