package dev.mullion.connect.request;

import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Json;
import dev.mullion.connect.value.Refusals;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryManager;
import dev.mullion.streaming.StreamingQueryProgress;
import dev.mullion.streaming.StreamingQueryStatus;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.StreamingQueryCommand;
import org.apache.spark.connect.proto.StreamingQueryCommandResult;
import org.apache.spark.connect.proto.StreamingQueryInstanceId;
import org.apache.spark.connect.proto.StreamingQueryManagerCommand;
import org.apache.spark.connect.proto.StreamingQueryManagerCommandResult;
import org.apache.spark.connect.proto.StreamingQueryManagerCommandResult.StreamingQueryInstance;

/** The methods of a streaming query, and those of {@code spark.streams}. */
record StreamControl(ClientSession client) {
    StreamingQueryCommandResult answer(StreamingQueryCommand call) {
        StreamingQuery query = client.queries().get(call.getQueryId().getRunId());
        StreamingQueryCommandResult.Builder result =
                StreamingQueryCommandResult.newBuilder().setQueryId(call.getQueryId());
        switch (call.getCommandCase()) {
            case STATUS -> {
                StreamingQueryStatus status = query.status();
                result.getStatusBuilder()
                        .setStatusMessage(status.message())
                        .setIsDataAvailable(status.isDataAvailable())
                        .setIsTriggerActive(status.isTriggerActive())
                        .setIsActive(query.isActive());
            }
            case LAST_PROGRESS -> progress(Stream.ofNullable(query.lastProgress()), result);
            case RECENT_PROGRESS -> progress(query.recentProgress().stream(), result);
            case STOP -> query.stop();
            case PROCESS_ALL_AVAILABLE -> query.processAllAvailable();
            case EXPLAIN ->
                result.getExplainBuilder()
                        .setResult(query.explainString(call.getExplain().getExtended()));
            // The client cuts a class's name from the front of the message.
            case EXCEPTION ->
                query.exception()
                        .ifPresent(error -> result.getExceptionBuilder()
                                .setExceptionMessage("StreamingQueryException: " + error.getMessage())
                                .setErrorClass(error.condition().name()));
            case AWAIT_TERMINATION ->
                result.getAwaitTerminationBuilder()
                        .setTerminated(query.awaitTermination(
                                call.getAwaitTermination().hasTimeoutMs()
                                        ? call.getAwaitTermination().getTimeoutMs()
                                        : Long.MAX_VALUE));
            case COMMAND_NOT_SET -> throw Refusals.unsupported("call", call.getCommandCase());
        }
        client.queries().tidy();
        return result.build();
    }

    private static void progress(Stream<StreamingQueryProgress> triggers, StreamingQueryCommandResult.Builder result) {
        result.getRecentProgressBuilder()
                .addAllRecentProgressJson(
                        triggers.map(StreamJson::progress).map(Json::write).toList());
    }

    StreamingQueryManagerCommandResult answer(StreamingQueryManagerCommand call) {
        StreamingQueryManager queries = client.session().streams();
        StreamingQueryManagerCommandResult.Builder result = StreamingQueryManagerCommandResult.newBuilder();
        switch (call.getCommandCase()) {
            case ACTIVE ->
                result.getActiveBuilder()
                        .addAllActiveQueries(queries.active().stream()
                                .map(StreamControl::instance)
                                .toList());
            case GET_QUERY ->
                queries.active().stream()
                        .filter(query -> query.id().toString().equals(call.getGetQuery()))
                        .forEach(query -> result.setQuery(instance(query)));
            case AWAIT_ANY_TERMINATION ->
                result.getAwaitAnyTerminationBuilder()
                        .setTerminated(queries.awaitAnyTermination(
                                call.getAwaitAnyTermination().hasTimeoutMs()
                                        ? call.getAwaitAnyTermination().getTimeoutMs()
                                        : Long.MAX_VALUE));
            case RESET_TERMINATED -> {
                queries.resetTerminated();
                result.setResetTerminated(true);
            }
            default -> throw Refusals.unsupported("call", call.getCommandCase());
        }
        return result.build();
    }

    private static StreamingQueryInstance instance(StreamingQuery query) {
        StreamingQueryInstance.Builder instance =
                StreamingQueryInstance.newBuilder().setId(idOf(query));
        Optional.ofNullable(query.name()).ifPresent(instance::setName);
        return instance.build();
    }

    static StreamingQueryInstanceId idOf(StreamingQuery query) {
        return StreamingQueryInstanceId.newBuilder()
                .setId(query.id().toString())
                .setRunId(query.runId().toString())
                .build();
    }
}
