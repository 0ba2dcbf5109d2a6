package dev.mullion.formats.json;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.lines.Records;
import dev.mullion.formats.lines.Stretch;
import dev.mullion.formats.lines.TextFile;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records that start in one stretch of a JSON file, which one thread reads. */
public final class JsonPiece implements Serializable {
    private static final long serialVersionUID = 1;

    /** A batch ends early once its records and their elements have this many bytes, or its rows this many fields. */
    private static final int MAX_BATCH_BYTES = 16 << 20;

    private static final int MAX_BATCH_CELLS = 4 << 20;

    /** The records, and whether they are found by their brackets rather than by the ends of lines. */
    record Source(Stretch stretch, boolean isMultiLine) implements Serializable {
        Records open(FormatOptions options, Mode mode) {
            return isMultiLine
                    ? new Documents(
                            stretch.file(),
                            Extension.allowedBy(options).contains(Extension.COMMENTS),
                            mode == Mode.FAILFAST)
                    : stretch.open();
        }
    }

    private record Scan(Source source, JsonFormat format, List<Integer> wanted) implements Serializable {}

    private final Scan scan;

    JsonPiece(Source source, JsonFormat format, List<Integer> wanted) {
        scan = new Scan(source, format, List.copyOf(wanted));
    }

    /** Batches of at most {@code batchSize} rows, with the wanted fields in the order asked for. */
    public BatchReader open(int batchSize) {
        return new Reader(scan, Math.clamp(MAX_BATCH_CELLS / width(scan.format().schema()), 1, batchSize));
    }

    private static int width(DataType type) {
        return type instanceof StructType struct
                ? 1 + struct.types().stream().mapToInt(JsonPiece::width).sum()
                : type instanceof ArrayType array ? width(array.element()) : 1;
    }

    private static final class Reader implements BatchReader {
        private final TextFile file;
        private final int batchSize;
        private final JsonDecoder decoder;
        private final Records records;

        /** One line can hold more rows than a batch. */
        private Batch decoded = new Batch(0);

        private int given;

        Reader(Scan scan, int batchSize) {
            file = scan.source().stretch().file();
            this.batchSize = batchSize;
            decoder = new JsonDecoder(scan.format(), scan.wanted());
            records = scan.source().open(scan.format().options(), scan.format().mode());
        }

        @Override
        public @Nullable Batch next() {
            if (given == decoded.size()) {
                decoded = decode();
                given = 0;
            }
            int count = Math.min(batchSize, decoded.size() - given);
            given += count;
            return count == 0 ? null : count == decoded.size() ? decoded : decoded.slice(given - count, count);
        }

        @Override
        public void close() {
            records.close();
        }

        private Batch decode() {
            long bytes = -decoder.elementBytes();
            while (decoder.size() < (bytes + decoder.elementBytes() < MAX_BATCH_BYTES ? batchSize : 1)
                    && records.next()) {
                bytes += records.end() - records.start();
                try {
                    decoder.add(records.text(), records.start(), records.end());
                } catch (BadJson fault) {
                    throw fault.in(file, records.offset());
                } catch (MullionException error) {
                    throw records.placed(error);
                }
            }
            return decoder.take();
        }
    }
}
