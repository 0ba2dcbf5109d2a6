package dev.mullion.python.arrow;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the messages of one stream. */
final class StreamReader {
    private final ByteBuffer in;
    private final int batchSize;
    private final Map<Long, FlatVector> dictionaries = new HashMap<>();
    private final SchemaReader schemaReader;

    StreamReader(ByteBuffer bytes, int batchSize) {
        this.in = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        this.batchSize = batchSize;
        this.schemaReader = new SchemaReader(dictionaries, in.remaining());
    }

    ArrowStream.Contents read() {
        try {
            return readMessages();
        } catch (IndexOutOfBoundsException
                | BufferUnderflowException
                | IllegalArgumentException
                | ArithmeticException e) {
            // Flatbuffers follow offsets unchecked, and leave it to the buffer to notice one that leads outside.
            throw ArrowErrors.malformed("a length or an offset leads outside the data")
                    .causedBy(e);
        }
    }

    private ArrowStream.Contents readMessages() {
        Message first = nextMessage();
        Schema schema = new Schema();
        if (first == null || first.headerType() != MessageHeader.Schema || first.header(schema) == null) {
            throw ArrowErrors.malformed("it does not start with a schema");
        }
        if (schema.endianness() != Endianness.Little) {
            throw ArrowErrors.malformed("it is big-endian");
        }
        List<ColumnReader> columns = schemaReader.read(schema);
        List<Batch> batches = new ArrayList<>();
        for (Message message = nextMessage(); message != null; message = nextMessage()) {
            ByteBuffer body = take(Math.toIntExact(message.bodyLength()));
            RecordBatch rows = new RecordBatch();
            DictionaryBatch entries = new DictionaryBatch();
            if (message.headerType() == MessageHeader.RecordBatch && message.header(rows) != null) {
                cut(columns, new Body(rows, body), batches);
            } else if (message.headerType() == MessageHeader.DictionaryBatch
                    && message.header(entries) != null
                    && entries.data(rows) != null) {
                define(entries, new Body(rows, body));
            } else {
                throw ArrowErrors.malformed("a message is neither rows nor a dictionary");
            }
        }
        return new ArrowStream.Contents(
                new StructType(columns.stream().map(ColumnReader::field).toList()), batches);
    }

    private void cut(List<ColumnReader> readers, Body body, List<Batch> batches) {
        List<ColumnReader.Column> columns =
                readers.stream().map(reader -> reader.open(body)).toList();
        for (int from = 0, count; from < body.rows(); from += count) {
            count = Math.min(batchSize, body.rows() - from);
            Vector[] vectors = new Vector[columns.size()];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] = columns.get(i).read(from, count);
            }
            batches.add(new Batch(count, vectors));
        }
    }

    private void define(DictionaryBatch batch, Body body) {
        FlatVector entries = schemaReader
                .entriesOf(batch.id())
                .open(body)
                .read(0, body.rows())
                .flatten();
        dictionaries.merge(
                batch.id(),
                entries,
                (old, more) ->
                        batch.isDelta() ? Vectors.concat(List.of(old, more)).flatten() : more);
    }

    /** Null at the end, which a writer may mark or not. */
    private @Nullable Message nextMessage() {
        if (!in.hasRemaining()) {
            return null;
        }
        int length = in.getInt();
        if (length == StreamWriter.CONTINUATION) {
            length = in.getInt();
        }
        return length == 0 ? null : Message.getRootAsMessage(take(length));
    }

    private ByteBuffer take(int length) {
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
