package dev.mullion.connector.files;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import java.util.List;
import java.util.Map;

/**
 * A filesystem table as one query reads it.
 *
 * @param files those that were there when the query was planned
 * @param watchMillis the time between looks for new files, or 0 to read {@code files} alone
 */
record FilesystemSource(FilesystemReader reader, List<DataFile> files, boolean isStream, long watchMillis)
        implements ReadableTable, StreamTable {
    @Override
    public String description() {
        return reader.description();
    }

    @Override
    public StructType schema() {
        return reader.schema();
    }

    @Override
    public long estimatedRows() {
        return reader.estimatedRows(files);
    }

    @Override
    public boolean isEndless() {
        return watchMillis > 0;
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        return reader.pieces(files, fields, ranges);
    }

    @Override
    public StreamSource stream(List<Integer> fields) {
        if (isEndless()) {
            return new FolderWatch(reader, List.copyOf(fields), watchMillis);
        }
        List<Piece> pieces = pieces(fields, List.of());
        Map<String, Long> sizes = NewFiles.sizesOf(files, reader.path());
        String name = description();
        return output -> {
            SourcePosition position = output.resume();
            if (position.rows() > 0 && !position.mark().equals(sizes)) {
                throw CheckpointErrors.ofAnotherJob("The files of " + name + " have changed since it was taken.");
            }
            if (position.rows() == 0 && output.isCheckpointed()) {
                output.mark(sizes);
            }
            output.read(pieces, position.rows());
        };
    }
}
