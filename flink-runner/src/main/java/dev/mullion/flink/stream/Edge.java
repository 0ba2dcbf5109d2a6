package dev.mullion.flink.stream;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.util.OutputTag;

/** Takes the rows of a node from one stage to a channel of another's head. Stages go by their numbers. */
record Edge(Node rows, int from, int to, int channel, Exchange exchange) implements Serializable {
    OutputTag<byte[]> tag() {
        return new OutputTag<>(to + ":" + channel, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);
    }
}
