package dev.mullion.flink.stream;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.stream.Host;
import dev.mullion.engine.stream.OperatorVertex;
import dev.mullion.engine.stream.StreamGraph;
import dev.mullion.engine.stream.Vertex;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.OutputTag;

/** One lane of a stage: its steps, between the inlets from other stages and the outlets to them. */
final class LaneGraph {
    private final StreamGraph graph;
    private final Wire wire;

    /** By the head's channel. Each has a channel for each lane that sends, and so gives the least of their watermarks. */
    private final Map<Integer, Vertex> inlets = new HashMap<>();

    /** Where a lane's records go. */
    interface Network {
        void send(OutputTag<byte[]> edge, RoutedBatch record);

        void sendResult(RoutedBatch record);

        void endResult();
    }

    LaneGraph(StagedJob job, int stage, int parallelism, Host host, Wire wire, Network network) {
        this.wire = wire;
        graph = new StreamGraph(host);
        for (Edge edge : job.into(stage)) {
            inlets.put(edge.channel(), new Vertex(job.stages().get(edge.from()).lanes(parallelism)));
        }
        graph.startAt(job.stages().get(stage).start(), job.stages().get(stage).head(), inlets);
        for (Edge edge : job.outOf(stage)) {
            OutputTag<byte[]> tag = edge.tag();
            int targets = job.stages().get(edge.to()).lanes(parallelism);
            graph.read(
                    edge.rows(), new Outlet(edge, host.lane().number(), targets, record -> network.send(tag, record)));
        }
        if (job.isLast(stage)) {
            graph.read(job.job().root(), result(network));
        }
    }

    /** Makes the operators, and gives them the tables that they join. */
    void open(Host host) {
        graph.open();
        for (StreamGraph.Entry table : graph.entries()) {
            if (table.isBroadcast()) {
                graph.entries().forEach(entry -> entry.status().hold());
                host.read(table.node(), rows -> table.vertex().receive(0, rows));
                table.vertex().end(0);
                graph.entries().forEach(entry -> entry.status().release());
            }
        }
    }

    StreamGraph steps() {
        return graph;
    }

    void receive(RoutedBatch record) {
        Vertex inlet = requireNonNull(inlets.get(Wire.channel(record)));
        int sender = (int) record.origin();
        switch (Wire.signal(record)) {
            case ROWS -> inlet.receive(sender, wire.read(record.batch()));
            case IDLE -> inlet.idle(sender);
            case END -> inlet.end(sender);
        }
    }

    /** Shows the counts and the watermark of each step. */
    void showIn(MetricGroup metrics) {
        for (OperatorVertex step : graph.steps()) {
            MetricGroup own = metrics.addGroup("step", step.node().id());
            own.gauge("rowsIn", step::receivedRows);
            own.gauge("rowsOut", step.meter().rows()::sum);
            own.gauge("lateRows", step.meter().lateRows()::sum);
            own.gauge("watermark", () -> Math.max(step.receivedWatermark(), step.sentWatermark()));
        }
    }

    private static Vertex result(Network network) {
        return new Vertex(1) {
            @Override
            protected void process(int channel, Batch batch) {
                if (batch.size() > 0) {
                    network.sendResult(Wire.write(Wire.Signal.ROWS, 0, 0, 0, batch));
                }
            }

            @Override
            protected void ended(int channel) {
                network.endResult();
            }
        };
    }
}
