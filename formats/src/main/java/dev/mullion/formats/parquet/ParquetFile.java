package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.parquet.page.Chunk;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.schema.FieldMatcher;
import dev.mullion.formats.parquet.schema.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** A Parquet file whose footer has been read. It holds nothing open. */
public final class ParquetFile {
    /** Enough rows to repay a piece's set-up, and few enough to keep all cores busy to the end. */
    private static final long PIECE_ROWS = 500_000;
    /** A file with this many row groups keeps the cores busy without cutting them. */
    private static final int MANY_ROW_GROUPS = 64;

    private final InputFile file;
    private final Footer footer;

    private ParquetFile(InputFile file, Footer footer) {
        this.file = file;
        this.footer = footer;
    }

    public static ParquetFile open(InputFile file) {
        try {
            return new ParquetFile(file, Footer.read(file));
        } catch (ParquetFault fault) {
            throw fault.in(file);
        } catch (IOException failure) {
            throw ReadErrors.of(file, failure);
        }
    }

    /** The columns under Spark's types, all nullable. */
    public StructType schema() {
        try {
            return footer.schema().fields().sqlType();
        } catch (ParquetFault fault) {
            throw fault.in(file).hint("To read the other columns, declare a schema that leaves this one out.");
        }
    }

    public long rowCount() {
        long rows = 0;
        for (RowGroup group : footer.rowGroups()) {
            rows += group.num_rows;
        }
        return rows;
    }

    /** What the footer says of a table's field, for each row group. */
    public List<ColumnStatistics> statistics(Field field) {
        try {
            return new FieldMatcher(footer.schema().fields()).match(field) instanceof Shape.Column column
                    ? footer.rowGroups().stream()
                            .filter(group -> group.num_rows > 0)
                            .map(new ChunkStatistics(footer, column)::summary)
                            .toList()
                    : List.of();
        } catch (ParquetFault unreadable) {
            return List.of(); // A query that reads the field reports it.
        }
    }

    /**
     * Cuts the file into pieces, in the order of its rows.
     *
     * @param table the table's schema, which may come from another file or from the user
     * @param wanted the positions in {@code table} of the fields to read; one that the file lacks is null
     * @param ranges what is known about the wanted rows; other rows may be returned too
     */
    public List<ParquetPiece> pieces(StructType table, List<Integer> wanted, List<ValueRange> ranges) {
        return pieces(table, wanted, ranges, PIECE_ROWS);
    }

    List<ParquetPiece> pieces(StructType table, List<Integer> wanted, List<ValueRange> ranges, long pieceRows) {
        FieldMatcher matcher = new FieldMatcher(footer.schema().fields());
        List<ParquetPiece.WantedField> fields = new ArrayList<>();
        List<Shape.Column> columns = new ArrayList<>();
        for (int position : wanted) {
            Field field = table.fields().get(position);
            Shape shape = match(matcher, field);
            fields.add(new ParquetPiece.WantedField(field.name(), shape));
            shape.collectColumns(columns);
        }
        List<RangeFilter> filters = new ArrayList<>();
        for (ValueRange range : ranges) {
            filters.add(new RangeFilter(footer, match(matcher, table.fields().get(range.field())), range));
        }
        try {
            return join(fields, spans(groupsPassing(filters), fields, columns, pieceRows), pieceRows);
        } catch (ParquetFault fault) {
            throw fault.in(file);
        } catch (IOException failure) {
            throw ReadErrors.of(file, failure);
        }
    }

    private Shape match(FieldMatcher matcher, Field field) {
        try {
            return matcher.match(field);
        } catch (ParquetFault fault) {
            throw fault.in(file, field.name());
        }
    }

    private List<RowGroup> groupsPassing(List<RangeFilter> filters) {
        List<RowGroup> groups = new ArrayList<>();
        for (RowGroup group : footer.rowGroups()) {
            boolean isWanted = group.num_rows > 0;
            for (RangeFilter filter : filters) {
                isWanted = isWanted && !filter.excludes(group);
            }
            if (isWanted) {
                groups.add(group);
            }
        }
        return groups;
    }

    private List<RowSpan> spans(
            List<RowGroup> groups, List<ParquetPiece.WantedField> fields, List<Shape.Column> columns, long pieceRows)
            throws IOException {
        // Splitting reads each page's header, which in a remote file would be a request each.
        boolean maySplit = groups.size() < MANY_ROW_GROUPS && !columns.isEmpty() && !file.isRemote();
        for (Shape.Column column : columns) {
            // The header of a page of lists need not say how many rows it has.
            maySplit &= column.leaf().storage().maxRepetition() == 0;
        }
        List<RowSpan> spans = new ArrayList<>();
        for (RowGroup group : groups) {
            List<Chunk> chunks = new ArrayList<>();
            for (Shape.Column column : columns) {
                chunks.add(footer.chunk(group, column.leaf().column()));
            }
            List<RowSpan> ofGroup = maySplit && group.num_rows >= 2 * pieceRows
                    ? RowGroupSplitter.split(file, group.num_rows, chunks, pieceRows, groups.size() == 1)
                    : List.of(RowSpan.whole(group.num_rows, chunks));
            List<RowSpan.Extent> extents = fields.stream()
                    .map(field -> field.shape() instanceof Shape.Column column
                            ? new ChunkStatistics(footer, column).extent(group)
                            : RowSpan.Extent.UNKNOWN)
                    .toList();
            long firstRow = footer.firstRow(group);
            long bytesPerRow =
                    (long) (chunks.stream().mapToDouble(Chunk::decodedLength).sum() / (double) group.num_rows);
            for (RowSpan span : ofGroup) {
                spans.add(span.described(firstRow, bytesPerRow, extents));
                firstRow += span.rows();
            }
        }
        return spans;
    }

    /** A span joins the piece before it if that brings the piece nearer to the size aimed at. */
    private List<ParquetPiece> join(List<ParquetPiece.WantedField> fields, List<RowSpan> spans, long pieceRows) {
        List<ParquetPiece> pieces = new ArrayList<>();
        for (int from = 0; from < spans.size(); ) {
            long rows = spans.get(from).rows();
            int to = from + 1;
            for (; to < spans.size() && rows + spans.get(to).rows() / 2 < pieceRows; to++) {
                rows += spans.get(to).rows();
            }
            pieces.add(new ParquetPiece(file, fields, List.copyOf(spans.subList(from, to))));
            from = to;
        }
        return pieces;
    }
}
