package dev.mullion.cli.output;

import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks through a result a row at a time. A sink's failure comes out as an {@link UncheckedIOException}. */
final class ResultRows {
    /** Takes rows, whose arrays it may keep. */
    interface Sink<T> {
        void accept(@Nullable T[] row) throws IOException;
    }

    private ResultRows() {}

    /** Gives each row's values, boxed as {@link Values} does. */
    static RunReport values(Result result, Sink<Object> sink) {
        List<DataType> types = result.schema().types();
        return result.forEachBatch(batch -> {
            try {
                for (int row = 0; row < batch.size(); row++) {
                    @Nullable Object[] values = new @Nullable Object[types.size()];
                    for (int column = 0; column < values.length; column++) {
                        values[column] = Values.get(batch.column(column), row, types.get(column));
                    }
                    sink.accept(values);
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    /** Gives each row's values as text. Binary values are in hexadecimal, since a cast would lose bytes. */
    static RunReport text(Result result, Sink<String> sink) {
        return values(result.cast(type -> type == ScalarType.BINARY ? type : ScalarType.STRING), values -> {
            @Nullable String[] texts = new @Nullable String[values.length];
            for (int i = 0; i < texts.length; i++) {
                texts[i] = values[i] instanceof byte[] binary ? HexFormat.of().formatHex(binary) : (String) values[i];
            }
            sink.accept(texts);
        });
    }
}
