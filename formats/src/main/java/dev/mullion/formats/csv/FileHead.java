package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The top of one file.
 *
 * @param width the number of fields in the table's first record, or 0 if the file has none
 * @param header the names as written, or none
 * @param dataStart where the first row may start
 */
record FileHead(TextFile file, int width, List<String> header, long dataStart) {
    static FileHead of(TextFile file, Shape shape) {
        int titles = shape.titles();
        Sample sample = Sample.of(file, shape.dialect(), titles + 1, titles + 1);
        if (sample.rows().isEmpty()) {
            return new FileHead(file, 0, List.of(), sample.start());
        }
        Row first = sample.rows().getLast();
        if (!shape.header()) {
            return new FileHead(file, first.width(), List.of(), sample.start());
        }
        List<String> names =
                first.values().stream().map(name -> decode(file, name)).toList();
        if (first.fault() != Fields.Fault.NONE) {
            throw CsvErrors.badHeader(file);
        }
        return new FileHead(file, first.width(), names, first.end());
    }

    /** Values go to columns by position, so other names would mean that they go to the wrong ones. */
    void requireHeaderOf(FileHead first) {
        boolean same = header.size() == first.header.size();
        for (int i = 0; same && i < header.size(); i++) {
            same = header.get(i).strip().equalsIgnoreCase(first.header.get(i).strip());
        }
        if (!same) {
            throw CsvErrors.otherHeader(file, header, first.file.name(), first.header);
        }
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
