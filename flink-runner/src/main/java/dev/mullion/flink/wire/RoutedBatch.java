package dev.mullion.flink.wire;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.Steps;
import java.nio.ByteBuffer;

/**
 * A batch on its way to another task, with the steps of its watermark. It has no column of objects.
 *
 * @param input which of the receiver's inputs it belongs to
 * @param target the part or subtask that gets it
 * @param origin the part or subtask that it comes from
 */
public record RoutedBatch(int input, int target, long origin, Batch batch) {
    private static final int FIXED_BYTES = 4 * Integer.BYTES + Long.BYTES;
    private static final int STEP_BYTES = Integer.BYTES + Long.BYTES;

    /** The route, the steps of the watermark, and the rows as {@link BatchBytes#writeEncoded} gives them. */
    public byte[] toBytes() {
        byte[] rows = BatchBytes.writeEncoded(batch);
        Steps steps = batch.steps();
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + steps.count() * STEP_BYTES + rows.length);
        out.putInt(input).putInt(target).putLong(origin).putInt(steps.count());
        for (int step = 0; step < steps.count(); step++) {
            out.putInt(steps.positions()[step]).putLong(steps.values()[step]);
        }
        return out.putInt(rows.length).put(rows).array();
    }

    public static RoutedBatch fromBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int input = in.getInt();
        int target = in.getInt();
        long origin = in.getLong();
        Steps.Builder steps = new Steps.Builder();
        for (int left = in.getInt(); left > 0; left--) {
            steps.add(in.getInt(), in.getLong());
        }
        byte[] rows = new byte[in.getInt()];
        in.get(rows);
        return new RoutedBatch(input, target, origin, BatchBytes.read(rows).withSteps(steps.build()));
    }
}
