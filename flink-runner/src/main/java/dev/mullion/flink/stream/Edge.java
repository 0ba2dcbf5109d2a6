package dev.mullion.flink.stream;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.flink.wire.RoutedBatch;
import java.io.Serializable;
import org.apache.flink.util.OutputTag;

/** Takes the rows of a node from one stage to a channel of another's head. Stages go by their numbers. */
record Edge(Node rows, int from, int to, int channel, Exchange exchange) implements Serializable {
    OutputTag<RoutedBatch> tag() {
        return new OutputTag<>(to + ":" + channel, RoutedBatch.TYPE);
    }
}
