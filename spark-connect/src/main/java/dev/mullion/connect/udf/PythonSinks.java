package dev.mullion.connect.udf;

import dev.mullion.DataStreamWriter;
import dev.mullion.FrontEnd;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.StructType;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Refusals;
import dev.mullion.python.udf.BatchSink;
import dev.mullion.python.udf.PythonFunction;
import dev.mullion.python.worker.Kind;
import dev.mullion.streaming.StreamingQuery;
import org.apache.spark.connect.proto.StreamingForeachFunction;
import org.apache.spark.connect.proto.WriteStreamOperationStart;

/** Starts a stream whose sink is {@code foreach} or {@code foreachBatch}. */
public record PythonSinks(ClientSession client) {
    public StreamingQuery start(DataStreamWriter writer, WriteStreamOperationStart start) {
        return start.hasForeachBatch()
                ? batches(writer, read("foreachBatch", start.getForeachBatch(), Kind.BATCH_SINK))
                : rows(writer, read("foreach", start.getForeachWriter(), Kind.ROW_SINK));
    }

    private PythonFunction read(String name, StreamingForeachFunction message, Kind kind) {
        if (!message.hasPythonFunction()) {
            throw Refusals.unsupported("function", message.getFunctionCase());
        }
        return new PythonFunctions(client)
                .function(name, PythonFunctions.pickle(message.getPythonFunction()), kind, false, new StructType());
    }

    private static StreamingQuery rows(DataStreamWriter writer, PythonFunction function) {
        return writer.foreachBatch((rows, trigger) -> FrontEnd.extend(
                                rows, (plan, context) -> function.sinkOf(plan, trigger, context.settings()))
                        .forEachBatch(none -> {}))
                .start();
    }

    private StreamingQuery batches(DataStreamWriter writer, PythonFunction function) {
        BatchSink sink = new BatchSink(
                function,
                client.url(),
                FrontEnd.state(client.session()).settings().current());
        StreamingQuery query = writer.foreachBatch((rows, trigger) -> {
                    String id = client.held().add(rows);
                    try {
                        sink.write(id, trigger);
                    } finally {
                        client.held().remove(id);
                        client.steps().forgetNames();
                    }
                })
                .start();
        Thread.ofPlatform().name("mullion-foreach-batch").daemon().start(() -> closeAfter(query, sink));
        return query;
    }

    private static void closeAfter(StreamingQuery query, BatchSink sink) {
        try (sink) {
            query.awaitTermination();
        } catch (MullionException failed) {
            // The client learns of it from the query.
        }
    }
}
