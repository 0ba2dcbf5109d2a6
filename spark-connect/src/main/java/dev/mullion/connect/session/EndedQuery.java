package dev.mullion.connect.session;

import dev.mullion.columns.error.MullionException;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryProgress;
import dev.mullion.streaming.StreamingQueryStatus;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** All that can still be asked of a streaming query after its end. */
record EndedQuery(
        UUID id,
        UUID runId,
        @Nullable String name,
        StreamingQueryStatus status,
        List<StreamingQueryProgress> recentProgress,
        Optional<MullionException> exception,
        String plan,
        String extendedPlan)
        implements StreamingQuery {
    static EndedQuery of(StreamingQuery query) {
        return new EndedQuery(
                query.id(),
                query.runId(),
                query.name(),
                query.status(),
                query.recentProgress(),
                query.exception(),
                query.explainString(false),
                query.explainString(true));
    }

    @Override
    public boolean isActive() {
        return false;
    }

    @Override
    public @Nullable StreamingQueryProgress lastProgress() {
        return recentProgress.isEmpty() ? null : recentProgress.getLast();
    }

    @Override
    public void awaitTermination() {
        if (exception.isPresent()) {
            throw exception.get();
        }
    }

    @Override
    public boolean awaitTermination(long timeoutMillis) {
        awaitTermination();
        return true;
    }

    @Override
    public void processAllAvailable() {
        awaitTermination();
    }

    @Override
    public void stop() {}

    @Override
    public String explainString(boolean extended) {
        return extended ? extendedPlan : plan;
    }
}
