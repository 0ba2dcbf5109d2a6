package dev.mullion.formats.lines;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.Mode;
import dev.mullion.formats.text.Utf8Check;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stretch of a file in the format {@code text}, where each line is a row of one string. */
public record TextPiece(Stretch stretch, Mode mode, boolean readsValues) implements Serializable {
    private static final List<String> OPTIONS = List.of("wholetext", "lineSep", "encoding", "charset", "mode");

    /** A batch ends early once it has this many bytes. */
    private static final int MAX_BATCH_BYTES = 16 << 20;

    public static FormatOptions options(Map<String, String> written, Settings settings) {
        return FormatOptions.of("text", written, OPTIONS, settings);
    }

    /** Cuts a file into pieces, in the order of its lines. Without {@code readsValues}, batches have no column. */
    public static List<TextPiece> of(InputFile file, FormatOptions options, boolean readsValues) {
        String separator = options.flag("wholetext", false) ? "" : Stretch.separatorOf(options);
        return Stretch.cut(new TextFile(file, options.encoding()), separator, Stretch.USUAL_SIZE).stream()
                .map(stretch -> new TextPiece(stretch, options.fileMode(), readsValues))
                .toList();
    }

    public BatchReader open(int batchSize) {
        Records lines = stretch.open();
        Utf8Check utf8 = new Utf8Check();
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                BytesBuilder values = new BytesBuilder(batchSize);
                while (values.size() < batchSize && values.position() < MAX_BATCH_BYTES && lines.next()) {
                    add(lines, utf8, values);
                }
                Batch batch = readsValues ? new Batch(values.size(), values.build(null)) : new Batch(values.size());
                return values.size() == 0 ? null : batch;
            }

            @Override
            public void close() {
                lines.close();
            }
        };
    }

    private void add(Records line, Utf8Check utf8, BytesBuilder values) {
        int invalid = utf8.firstInvalid(line.text(), line.start(), line.end());
        if (invalid < 0) {
            values.append(line.text(), line.start(), line.end());
            values.endRow();
        } else if (mode == Mode.PERMISSIVE) {
            values.append(new Bytes(line.text(), line.start(), line.end()).toString());
            values.endRow();
        } else if (mode == Mode.FAILFAST) {
            throw TextErrors.MALFORMED
                    .error(
                            "%s: the text is not valid UTF-8.",
                            TextErrors.place(stretch.file(), line.offset() + invalid - line.start()))
                    .hint(TextErrors.TO_DECODE + " " + TextErrors.TO_ALLOW);
        }
    }
}
