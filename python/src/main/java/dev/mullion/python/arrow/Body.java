package dev.mullion.python.arrow;

import dev.mullion.columns.error.Condition;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** The nodes and buffers of a record batch, which the fields take in their order, parents first. */
final class Body {
    /** NULLs and empty structs take no bytes, so nothing but this bounds their number. */
    private static final int MAX_VALUES_WITHOUT_BYTES = 1 << 22;

    private final RecordBatch batch;
    private final ByteBuffer bytes;
    private int nodes;
    private int buffers;
    private int variadicCounts;

    Body(RecordBatch batch, ByteBuffer bytes) {
        if (batch.compression() != null) {
            throw Condition.UNSUPPORTED_FEATURE.error("Compressed Arrow batches cannot be read.");
        }
        this.batch = batch;
        this.bytes = bytes;
        requirePossible(batch.length());
    }

    int rows() {
        return (int) batch.length();
    }

    FieldNode nextNode() {
        if (nodes >= batch.nodesLength()) {
            throw ArrowErrors.malformed("a batch has fewer fields than its schema");
        }
        FieldNode node = batch.nodes(nodes++);
        requirePossible(node.length());
        return node;
    }

    private void requirePossible(long values) {
        if (values < 0
                || values > Math.clamp((long) Byte.SIZE * bytes.limit(), MAX_VALUES_WITHOUT_BYTES, Integer.MAX_VALUE)) {
            throw ArrowErrors.malformed("a batch of " + bytes.limit() + " bytes claims " + values + " values");
        }
    }

    ByteBuffer nextBuffer() {
        if (buffers >= batch.buffersLength()) {
            throw ArrowErrors.malformed("a batch has fewer buffers than its fields need");
        }
        Buffer buffer = batch.buffers(buffers++);
        return bytes.slice(Math.toIntExact(buffer.offset()), Math.toIntExact(buffer.length()))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** How many buffers of data the next field of views has. */
    long nextVariadicCount() {
        return variadicCounts < batch.variadicBufferCountsLength() ? batch.variadicBufferCounts(variadicCounts++) : 0;
    }
}
