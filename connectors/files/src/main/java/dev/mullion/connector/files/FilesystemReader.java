package dev.mullion.connector.files;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.source.Piece;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads any files of a filesystem table as its declared columns. */
record FilesystemReader(Location path, StructType schema, FlinkFormat format, Settings settings)
        implements Serializable {
    String description() {
        return format.name() + " " + path;
    }

    long estimatedRows(List<DataFile> files) {
        return table(files).estimatedRows();
    }

    List<Piece> pieces(List<DataFile> files, List<Integer> fields, List<ValueRange> ranges) {
        FileTable table = table(files);
        // The table has its partition columns last, wherever they were declared.
        List<Integer> positions =
                schema.names().stream().map(table.schema().names()::indexOf).toList();
        List<Piece> pieces = table.pieces(
                fields.stream().map(positions::get).toList(),
                ranges.stream()
                        .filter(range -> positions.get(range.field()) == range.field())
                        .toList());
        return pieces.stream().map(piece -> advising(piece, format.advice())).toList();
    }

    private FileTable table(List<DataFile> files) {
        boolean isPartitioned =
                files.stream().flatMap(file -> file.folders().stream()).anyMatch(this::namesColumn);
        Partitions partitions = Partitions.of(isPartitioned ? files : List.of(), schema, Zone.of(settings.timeZone()));
        return new FileTable(
                description(),
                files,
                format.read(path.text(), files, partitions.storedOf(schema), settings),
                partitions,
                this,
                settings.threads());
    }

    /** The piece, with errors that advise the table's options and not the reader's own. */
    private static Piece advising(Piece piece, String advice) {
        return batchSize -> {
            BatchReader reader = piece.open(batchSize);
            return new BatchReader() {
                @Override
                public @Nullable Batch next() {
                    try {
                        return reader.next();
                    } catch (MullionException e) {
                        throw advised(e, advice);
                    }
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        };
    }

    private static MullionException advised(MullionException error, String advice) {
        return error.condition().name().startsWith("MALFORMED_RECORD_IN_PARSING") ? error.hint(advice) : error;
    }

    private boolean namesColumn(String folder) {
        return schema.names().stream()
                .anyMatch(name -> folder.regionMatches(true, 0, name + "=", 0, name.length() + 1));
    }
}
