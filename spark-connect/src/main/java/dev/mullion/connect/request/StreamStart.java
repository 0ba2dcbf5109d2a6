package dev.mullion.connect.request;

import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.udf.PythonSinks;
import dev.mullion.connect.value.Refusals;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.Trigger;
import java.util.Objects;
import org.apache.spark.connect.proto.WriteStreamOperationStart;
import org.apache.spark.connect.proto.WriteStreamOperationStartResult;

/** {@code df.writeStream.start()}. */
final class StreamStart {
    private StreamStart() {}

    static WriteStreamOperationStartResult of(DataFrame rows, WriteStreamOperationStart start, ClientSession client) {
        client.held().keepFor(start);
        DataStreamWriter writer = writer(rows, start);
        StreamingQuery query = start.hasForeachBatch() || start.hasForeachWriter()
                ? new PythonSinks(client).start(writer, start)
                : switch (start.getSinkDestinationCase()) {
                    case PATH -> writer.start(start.getPath());
                    case TABLE_NAME -> writer.toTable(start.getTableName());
                    case SINKDESTINATION_NOT_SET -> writer.start();
                };
        client.queries().add(query);
        client.steps().forgetNames();
        return WriteStreamOperationStartResult.newBuilder()
                .setQueryId(StreamControl.idOf(query))
                .setName(Objects.requireNonNullElse(query.name(), ""))
                .setQueryStartedEventJson(StreamJson.started(query))
                .build();
    }

    private static DataStreamWriter writer(DataFrame rows, WriteStreamOperationStart start) {
        if (start.getClusteringColumnNamesCount() > 0) {
            throw Refusals.unsupported("A stream with clusterBy");
        }
        DataStreamWriter writer = rows.writeStream().options(start.getOptionsMap());
        if (!start.getFormat().isEmpty()) {
            writer.format(start.getFormat());
        }
        if (!start.getOutputMode().isEmpty()) {
            writer.outputMode(start.getOutputMode());
        }
        if (!start.getQueryName().isEmpty()) {
            writer.queryName(start.getQueryName());
        }
        if (start.getPartitioningColumnNamesCount() > 0) {
            writer.partitionBy(start.getPartitioningColumnNamesList().toArray(new String[0]));
        }
        return switch (start.getTriggerCase()) {
            case PROCESSING_TIME_INTERVAL -> writer.trigger(Trigger.ProcessingTime(start.getProcessingTimeInterval()));
            case AVAILABLE_NOW -> writer.trigger(Trigger.AvailableNow());
            case ONCE -> writer.trigger(Trigger.Once());
            case CONTINUOUS_CHECKPOINT_INTERVAL -> throw Refusals.unsupported("The continuous trigger");
            case TRIGGER_NOT_SET -> writer;
        };
    }
}
