package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The top of one file.
 *
 * @param width the number of fields in the table's first record, or 0 if the file has none
 * @param header the names as written, or none
 * @param dataStart where the first row may start
 */
record FileHead(TextFile file, Shape shape, int width, List<String> header, long dataStart) {
    /** @param first the shape of the table's first file, unless this is that */
    static FileHead of(TextFile file, CsvOptions options, @Nullable Shape first) {
        Shape shape = ShapeDetector.detect(file, options, first);
        int count = Math.max(1, shape.headerRows());
        Sample sample = Sample.of(file, shape.dialect(), shape.start(), count, count);
        if (sample.rows().isEmpty()) {
            return new FileHead(file, shape, 0, List.of(), sample.start());
        }
        Row top = sample.rows().getFirst();
        if (top.width() > options.maxColumns()) {
            throw CsvErrors.tooWide(file, top.width(), options.maxColumns());
        }
        if (shape.headerRows() == 0) {
            // Text in UTF-16 has a zero beside each digit and delimiter, and may be valid UTF-8 all the same.
            if (options.infersLayout()
                    && top.values().stream().allMatch(value -> value.toString().contains("\0"))) {
                throw TextErrors.notText(file);
            }
            return new FileHead(file, shape, top.width(), List.of(), sample.start());
        }
        List<String> names =
                top.values().stream().map(name -> decode(file, name)).toList();
        if (top.fault() != Fields.Fault.NONE) {
            throw CsvErrors.badHeader(file);
        }
        return new FileHead(
                file, shape, top.width(), names, sample.rows().getLast().end());
    }

    /** The width without the columns at the end that the header leaves without a name. */
    int namedWidth() {
        return width
                - (int) header.reversed().stream()
                        .takeWhile(String::isBlank)
                        .limit(width - 1L)
                        .count();
    }

    /** Values go to columns by position, so other names would mean that they go to the wrong ones. */
    void requireHeaderOf(FileHead first) {
        if (!hasNames(first.header)) {
            throw CsvErrors.otherHeader(file, header, first.file.name(), first.header);
        }
    }

    void requireNames(List<String> declared) {
        if (!header.isEmpty() && !hasNames(declared)) {
            throw CsvErrors.otherHeader(file, header, "the schema", declared);
        }
    }

    private boolean hasNames(List<String> names) {
        boolean same = header.size() == names.size();
        for (int i = 0; same && i < header.size(); i++) {
            same = Columns.tidied(header.get(i)).equalsIgnoreCase(Columns.tidied(names.get(i)));
        }
        return same;
    }

    private static String decode(TextFile file, Bytes name) {
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(name.array(), name.start(), name.length()))
                    .toString();
            if (text.indexOf(0) >= 0) {
                throw TextErrors.notText(file);
            }
            return text;
        } catch (CharacterCodingException e) {
            throw TextErrors.notText(file);
        }
    }
}
