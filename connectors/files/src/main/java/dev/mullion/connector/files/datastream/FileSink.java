package dev.mullion.connector.files.datastream;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.write.Encodings;
import dev.mullion.connector.files.write.PartSink;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.source.ConnectorSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * Writes elements in their order into parts, which lie directly in one folder. With checkpoints each element is written
 * exactly once, and a part becomes visible with the first checkpoint after its end. Give it to {@code sinkTo}.
 */
public final class FileSink<T> implements ConnectorSink<T> {
    private final PartSink parts;

    private FileSink(PartSink parts) {
        this.parts = parts;
    }

    public static <T> RowFormatBuilder<T> forRowFormat(Path folder, Encoder<T> encoder) {
        return forRowFormat(Location.named(folder.location()), encoder);
    }

    public static <T> RowFormatBuilder<T> forRowFormat(java.nio.file.Path folder, Encoder<T> encoder) {
        return forRowFormat(Location.of(folder), encoder);
    }

    private static <T> RowFormatBuilder<T> forRowFormat(Location folder, Encoder<T> encoder) {
        requireNonNull(folder.path(), "an unknown scheme is refused here");
        return new RowFormatBuilder<>(
                folder, encoder, DefaultRollingPolicy.builder().build());
    }

    /** Takes the sink's settings. */
    public static final class RowFormatBuilder<T> {
        private final Location folder;
        private final Encoder<T> encoder;
        private RollingPolicy<T, String> policy;

        private RowFormatBuilder(Location folder, Encoder<T> encoder, RollingPolicy<T, String> policy) {
            this.folder = folder;
            this.encoder = encoder;
            this.policy = policy;
        }

        @CanIgnoreReturnValue
        public RowFormatBuilder<T> withRollingPolicy(RollingPolicy<T, String> rolling) {
            policy = rolling;
            return this;
        }

        public FileSink<T> build() {
            Encoder<T> own = encoder; // The job must not refer to the builder.
            return new FileSink<>(
                    new PartSink(folder.toString(), folder, Encodings.raw(rows -> encode(rows, own)), policy.rolling));
        }
    }

    @Override
    public String description() {
        return "the folder " + parts.folder();
    }

    @Override
    public List<Stage> stages(Input input) {
        return parts.stages(input);
    }

    private static <T> BytesVector encode(Batch rows, Encoder<T> encoder) {
        Object[] elements = Elements.objects(rows, Elements.VALUES);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] offsets = new int[rows.size() + 1];
        try {
            for (int row = 0; row < rows.size(); row++) {
                encoder.encode(Elements.cast(elements[row]), bytes);
                offsets[row + 1] = bytes.size();
            }
        } catch (IOException | RuntimeException e) {
            throw StepContext.failure("File Sink", e);
        }
        return new BytesVector(rows.size(), bytes.toByteArray(), offsets, null);
    }
}
