package dev.mullion.cli.output;

import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a result. Rows from an endless table are flushed as they come, and if they update, a
 * first column says whether each is added or withdrawn. A sink's failure comes out as an {@link UncheckedIOException}.
 */
final class ResultRows {
    /** Takes rows, whose arrays it may keep. */
    interface RowSink {
        void accept(@Nullable String[] row) throws IOException;
    }

    private final Result result;
    private final boolean live;
    private final boolean signed;

    ResultRows(Result result) {
        this.result = result;
        live = result.isLive();
        signed = live && result.updates();
    }

    StructType schema() {
        StructType schema = result.schema();
        if (!signed) {
            return schema;
        }
        String name = "op";
        while (schema.names().contains(name)) {
            name = "_" + name;
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.addFirst(new Field(name, ScalarType.STRING, false));
        return new StructType(fields);
    }

    /** Takes batches with the columns of {@link #schema}. */
    interface BatchSink {
        void accept(Batch batch) throws IOException;
    }

    /** Gives the rows, cast to the types that {@code target} chooses. */
    RunReport batches(UnaryOperator<DataType> target, BatchSink sink, Flushable output) {
        Result cast = result.cast(target);
        int width = cast.schema().fields().size();
        Consumer<Batch> consumer = batch -> {
            try {
                Batch values = batch.selectRange(0, width);
                sink.accept(
                        signed ? new Batch(batch.size(), signs(batch.column(width))).append(values.columns()) : values);
                if (live) {
                    output.flush();
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        };
        return live ? cast.forEachChange(consumer) : cast.forEachBatch(consumer);
    }

    /** Gives the rows as text. Binary values are in hexadecimal, since a cast would lose bytes. */
    RunReport textBatches(BatchSink sink, Flushable output) {
        List<DataType> types = schema().types();
        BatchSink withHex = batch -> {
            Vector[] columns = batch.columns().clone();
            for (int column = 0; column < columns.length; column++) {
                columns[column] = types.get(column) == ScalarType.BINARY ? inHex(columns[column]) : columns[column];
            }
            sink.accept(new Batch(batch.size(), columns));
        };
        return batches(type -> type == ScalarType.BINARY ? type : ScalarType.STRING, withHex, output);
    }

    /** Hands batches of text over a row at a time. */
    static BatchSink byRow(RowSink sink) {
        return batch -> {
            for (int row = 0; row < batch.size(); row++) {
                @Nullable String[] texts = new @Nullable String[batch.width()];
                for (int column = 0; column < texts.length; column++) {
                    texts[column] = (String) Values.get(batch.column(column), row, ScalarType.STRING);
                }
                sink.accept(texts);
            }
        };
    }

    static void writeLines(BytesVector lines, OutputStream out) throws IOException {
        out.write(lines.data(), 0, lines.offsets()[lines.size()]);
    }

    private static Vector inHex(Vector binary) {
        List<@Nullable String> texts = new ArrayList<>();
        for (int row = 0; row < binary.size(); row++) {
            texts.add(
                    Values.get(binary, row, ScalarType.BINARY) instanceof byte[] bytes
                            ? HexFormat.of().formatHex(bytes)
                            : null);
        }
        return Values.toVector(ScalarType.STRING, texts);
    }

    private static Vector signs(Vector added) {
        List<String> signs = IntStream.range(0, added.size())
                .mapToObj(row -> Boolean.TRUE.equals(Values.get(added, row, ScalarType.BOOLEAN)) ? "+I" : "-D")
                .toList();
        return Values.toVector(ScalarType.STRING, signs);
    }
}
