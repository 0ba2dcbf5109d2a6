package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.WantedKeys;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.parquet.schema.Shape;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Some rows of a Parquet file, which one thread reads. */
public final class ParquetPiece implements Serializable {
    private static final long serialVersionUID = 1;

    private final InputFile file;
    private final List<WantedField> fields;
    private final List<RowSpan> spans;

    record WantedField(String name, Shape shape) implements Serializable {}

    ParquetPiece(InputFile file, List<WantedField> fields, List<RowSpan> spans) {
        this.file = file;
        this.fields = fields;
        this.spans = spans;
    }

    public long rowCount() {
        long rows = 0;
        for (RowSpan span : spans) {
            rows += span.rows();
        }
        return rows;
    }

    /** This piece without the row groups whose statistics rule out all the keys of a column. */
    public ParquetPiece narrowed(List<WantedKeys> wanted) {
        return new ParquetPiece(
                file,
                fields,
                spans.stream()
                        .filter(span -> wanted.stream().allMatch(span::mayHave))
                        .toList());
    }

    /** Batches of at most {@code batchSize} rows, with the wanted fields in the order asked for. */
    public BatchReader open(int batchSize) {
        try {
            return new PieceReader(file, fields, spans, batchSize);
        } catch (IOException failure) {
            throw ReadErrors.of(file, failure);
        }
    }
}
