package dev.mullion.connector.files;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads any files of a filesystem table as its declared columns.
 *
 * @param csv null for Parquet
 */
record FilesystemReader(
        String path, StructType schema, @Nullable FlinkCsv csv, Settings settings) implements Serializable {
    String description() {
        return (csv == null ? "parquet " : "csv ") + path;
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
        return csv == null ? pieces : pieces.stream().map(FlinkCsv::advising).toList();
    }

    private FileTable table(List<DataFile> files) {
        boolean isPartitioned =
                files.stream().flatMap(file -> file.folders().stream()).anyMatch(this::namesColumn);
        Partitions partitions = Partitions.of(isPartitioned ? files : List.of(), schema, Zone.of(settings.timeZone()));
        List<Field> stored = schema.fields().stream()
                .filter(field -> partitions.indexOf(field.name()) < 0)
                .toList();
        FileFormat format = csv == null
                ? new ParquetFiles(path, files, new StructType(stored))
                : new CsvFiles(files, csv.forReading(settings), new StructType(stored));
        return new FileTable(description(), files, format, partitions);
    }

    private boolean namesColumn(String folder) {
        return schema.names().stream()
                .anyMatch(name -> folder.regionMatches(true, 0, name + "=", 0, name.length() + 1));
    }
}
