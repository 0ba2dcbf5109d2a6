package dev.mullion.python.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/** Frames a schema, a record batch and the end of the stream in one array. */
final class StreamWriter {
    /** Stands before the length of each message. */
    static final int CONTINUATION = -1;

    private static final int PREFIX = 8;

    private StreamWriter() {}

    static byte[] write(StructType schema, Batch batch) {
        BodyWriter body = new BodyWriter();
        for (int i = 0; i < schema.fields().size(); i++) {
            body.add(schema.fields().get(i).type(), batch.column(i).flatten());
        }
        FlatBufferBuilder first = new FlatBufferBuilder();
        ByteBuffer fields = message(first, MessageHeader.Schema, SchemaWriter.write(first, schema), 0);
        FlatBufferBuilder second = new FlatBufferBuilder();
        ByteBuffer layout =
                message(second, MessageHeader.RecordBatch, body.describe(second, batch.size()), body.length());

        long length = 3 * PREFIX + padded(fields.remaining()) + padded(layout.remaining()) + body.length();
        if (length > Integer.MAX_VALUE - 8) {
            throw Condition.LIMIT_EXCEEDED.error("%d rows take more than the 2 GB of one Arrow batch.", batch.size());
        }
        ByteBuffer out = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
        frame(out, fields);
        frame(out, layout);
        body.copyTo(out);
        out.putInt(CONTINUATION).putInt(0);
        return out.array();
    }

    /** Messages and buffers start at multiples of 8. */
    static long padded(long length) {
        return (length + 7) & ~7L;
    }

    private static ByteBuffer message(FlatBufferBuilder out, byte kind, int header, long bodyLength) {
        out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodyLength, 0));
        return out.dataBuffer();
    }

    private static void frame(ByteBuffer out, ByteBuffer message) {
        int length = (int) padded(message.remaining());
        int end = out.position() + PREFIX + length;
        out.putInt(CONTINUATION).putInt(length).put(message).position(end);
    }
}
