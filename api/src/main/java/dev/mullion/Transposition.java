package dev.mullion;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.catalog.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a DataFrame's columns into rows and its rows into columns, which takes reading them. */
final class Transposition {
    private Transposition() {}

    static DataFrame of(DataFrame frame, Column index) {
        int most = Integer.parseInt(frame.session.conf().get("spark.sql.transposeMaxValues", "500"));
        List<String> names = frame.drop(index).schema().names();
        DataFrame pairs = frame.filter(index.isNotNull())
                .sort(index)
                .select(
                        index.cast(ScalarType.STRING),
                        Syntax.call(
                                "array",
                                names.stream()
                                        .map(name -> functions.col(QualifiedName.quoted(name)))
                                        .toArray()));
        List<Row> rows = pairs.take(most + 1);
        if (rows.size() > most) {
            throw new Condition("TRANSPOSE_EXCEED_ROW_LIMIT", "54006")
                    .error("More than %d rows cannot be transposed.", most)
                    .hint("Raise spark.sql.transposeMaxValues.");
        }
        DataType common = ((ArrayType) pairs.schema().types().getLast()).element();
        StructType schema = new StructType().add("key", ScalarType.STRING, false);
        for (Row row : rows) {
            schema = schema.add(requireNonNull(row.getString(0)), common);
        }
        List<List<@Nullable Object>> turned = new ArrayList<>();
        for (String name : names) {
            List<@Nullable Object> values = new ArrayList<>(List.of(name));
            rows.forEach(row -> values.add(requireNonNull(row.getList(1)).get(turned.size())));
            turned.add(values);
        }
        return frame.session.createDataFrame(turned, schema);
    }
}
