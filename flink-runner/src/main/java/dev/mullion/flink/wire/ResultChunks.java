package dev.mullion.flink.wire;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.vector.Batch;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the batches of a result into records of a size that Flink's collecting sink takes, or puts them together again. A
 * chunk starts with its place in the batch's bytes, and their length.
 */
public final class ResultChunks implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int CHUNK_BYTES = 1 << 19;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private long rows;
    private byte[] incomplete = {};

    /** Returns the number of chunks. */
    @CanIgnoreReturnValue
    public int write(Batch batch, Consumer<byte[]> chunks) {
        byte[] bytes = new RoutedBatch(0, 0, rows, batch).toBytes();
        for (int place = 0; place < bytes.length; place += CHUNK_BYTES) {
            int length = Math.min(CHUNK_BYTES, bytes.length - place);
            chunks.accept(ByteBuffer.allocate(HEADER_BYTES + length)
                    .putInt(place)
                    .putInt(bytes.length)
                    .put(bytes, place, length)
                    .array());
        }
        rows += batch.size();
        return Math.ceilDiv(bytes.length, CHUNK_BYTES);
    }

    /** The batch that this chunk completes, if any. Its origin is the number of rows that its writer gave before it. */
    public @Nullable RoutedBatch read(byte[] chunk) {
        ByteBuffer in = ByteBuffer.wrap(chunk);
        int place = in.getInt();
        int length = in.getInt();
        int end = place + in.remaining();
        incomplete = place == 0 ? new byte[length] : incomplete;
        in.get(incomplete, place, in.remaining());
        return end == length ? RoutedBatch.fromBytes(incomplete) : null;
    }
}
