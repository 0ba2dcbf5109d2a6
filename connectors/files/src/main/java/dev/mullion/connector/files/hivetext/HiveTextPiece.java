package dev.mullion.connector.files.hivetext;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.engine.source.Piece;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.lines.Records;
import dev.mullion.formats.lines.Stretch;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of a file of Hive text, of which the columns at the positions {@code fields} are read. */
public record HiveTextPiece(Stretch stretch, HiveTextLayout layout, StructType schema, List<Integer> fields)
        implements Piece {
    /** A batch ends early once it has this many bytes. */
    private static final int MAX_BATCH_BYTES = 16 << 20;

    public static List<Piece> of(InputFile file, HiveTextLayout layout, StructType schema, List<Integer> fields) {
        return Stretch.cut(new TextFile(file, layout.encoding()), null, Stretch.USUAL_SIZE).stream()
                .<Piece>map(stretch -> new HiveTextPiece(stretch, layout, schema, fields))
                .toList();
    }

    @Override
    public BatchReader open(int batchSize) {
        long headerEnd = headerEnd();
        Records lines = stretch.open();
        long[] offsets = new long[batchSize];
        HiveTextDecoder decoder = new HiveTextDecoder(layout, schema, (row, reason) -> {
            if (!layout.settings().permissiveReads()) {
                throw TextErrors.MALFORMED
                        .error("%s: %s.", TextErrors.place(stretch.file(), offsets[row]), reason)
                        .hint("To read what is malformed as NULL, as Hive does, SET mullion.read.mode=permissive.");
            }
        });
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                BytesBuilder text = new BytesBuilder(batchSize);
                while (text.size() < batchSize && text.position() < MAX_BATCH_BYTES && lines.next()) {
                    if (lines.offset() >= headerEnd) {
                        offsets[text.size()] = lines.offset();
                        text.append(lines.text(), lines.start(), lines.end());
                        text.endRow();
                    }
                }
                return text.size() == 0 ? null : decoder.decode(text.build(null), fields);
            }

            @Override
            public void close() {
                lines.close();
            }
        };
    }

    /** Where the first line after the header starts. */
    private long headerEnd() {
        if (layout.headerLines() == 0) {
            return 0;
        }
        try (Records lines = Stretch.whole(stretch.file(), null).open()) {
            for (int line = 0; line <= layout.headerLines(); line++) {
                if (!lines.next()) {
                    return Long.MAX_VALUE;
                }
            }
            return lines.offset();
        }
    }
}
