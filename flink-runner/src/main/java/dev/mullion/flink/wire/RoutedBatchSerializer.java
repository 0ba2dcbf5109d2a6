package dev.mullion.flink.wire;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.Steps;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;

/** Writes the route, the steps of the watermark, and the rows as {@link BatchBytes#writeEncoded} gives them. */
public final class RoutedBatchSerializer extends TypeSerializerSingleton<RoutedBatch> {
    public static final RoutedBatchSerializer INSTANCE = new RoutedBatchSerializer();

    private static final long serialVersionUID = 1;

    private RoutedBatchSerializer() {}

    public byte[] toBytes(RoutedBatch routed) {
        byte[] rows = BatchBytes.writeEncoded(routed.batch());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(rows.length + 2 * Long.SIZE);
        try {
            write(routed, rows, new DataOutputViewStreamWrapper(bytes));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    public RoutedBatch fromBytes(byte[] bytes) {
        try {
            return deserialize(new DataInputViewStreamWrapper(new ByteArrayInputStream(bytes)));
        } catch (IOException cutShort) {
            throw new UncheckedIOException(cutShort);
        }
    }

    @Override
    public void serialize(RoutedBatch routed, DataOutputView out) throws IOException {
        write(routed, BatchBytes.writeEncoded(routed.batch()), out);
    }

    private static void write(RoutedBatch routed, byte[] rows, DataOutputView out) throws IOException {
        out.writeInt(routed.input());
        out.writeInt(routed.target());
        out.writeLong(routed.origin());
        Steps steps = routed.batch().steps();
        out.writeInt(steps.count());
        for (int step = 0; step < steps.count(); step++) {
            out.writeInt(steps.positions()[step]);
            out.writeLong(steps.values()[step]);
        }
        out.writeInt(rows.length);
        out.write(rows);
    }

    @Override
    public RoutedBatch deserialize(DataInputView in) throws IOException {
        int input = in.readInt();
        int target = in.readInt();
        long origin = in.readLong();
        Steps.Builder steps = new Steps.Builder();
        for (int left = in.readInt(); left > 0; left--) {
            steps.add(in.readInt(), in.readLong());
        }
        byte[] rows = new byte[in.readInt()];
        in.readFully(rows);
        return new RoutedBatch(input, target, origin, BatchBytes.read(rows).withSteps(steps.build()));
    }

    @Override
    public RoutedBatch deserialize(RoutedBatch unused, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public RoutedBatch createInstance() {
        return new RoutedBatch(0, 0, 0, new Batch(0));
    }

    @Override
    public RoutedBatch copy(RoutedBatch immutable) {
        return immutable;
    }

    @Override
    public RoutedBatch copy(RoutedBatch immutable, RoutedBatch unused) {
        return immutable;
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public TypeSerializerSnapshot<RoutedBatch> snapshotConfiguration() {
        return new Snapshot();
    }

    /** Flink makes it by its name. */
    public static final class Snapshot extends SimpleTypeSerializerSnapshot<RoutedBatch> {
        public Snapshot() {
            super(() -> INSTANCE);
        }
    }
}
