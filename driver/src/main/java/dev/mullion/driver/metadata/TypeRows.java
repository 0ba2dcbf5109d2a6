package dev.mullion.driver.metadata;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.driver.result.JdbcType;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of {@link DatabaseMetaData#getTypeInfo}. */
final class TypeRows {
    private static final Map<DataType, String> LITERAL_PREFIXES = Map.of(
            ScalarType.STRING, "'",
            ScalarType.BINARY, "X'",
            ScalarType.DATE, "DATE '",
            ScalarType.TIMESTAMP, "TIMESTAMP '",
            ScalarType.TIMESTAMP_NTZ, "TIMESTAMP_NTZ '");

    private TypeRows() {}

    static List<Map<String, ?>> all() {
        Stream<DataType> withParameters = Stream.of(
                new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION),
                YearMonthType.YEAR_TO_MONTH,
                DayTimeType.DAY_TO_SECOND,
                new ArrayType(ScalarType.NULL, true),
                new MapType(ScalarType.NULL, ScalarType.NULL, true),
                new StructType());
        return Stream.concat(Stream.of(ScalarType.values()), withParameters)
                .sorted(Comparator.comparingInt(type -> JdbcType.of(type).code()))
                .<Map<String, ?>>map(TypeRows::row)
                .toList();
    }

    private static Map<String, ?> row(DataType type) {
        JdbcType jdbc = JdbcType.of(type);
        boolean isDecimal = type instanceof DecimalType;
        Map<String, @Nullable Object> row = new HashMap<>();
        row.put("TYPE_NAME", JdbcType.name(type).replaceFirst("<.*", ""));
        row.put("DATA_TYPE", jdbc.code());
        row.put("PRECISION", jdbc.precision() == 0 ? null : (Object) jdbc.precision());
        row.put("LITERAL_PREFIX", LITERAL_PREFIXES.get(type));
        row.put("LITERAL_SUFFIX", LITERAL_PREFIXES.containsKey(type) ? "'" : null);
        row.put("CREATE_PARAMS", isDecimal ? "precision,scale" : null);
        row.put("NULLABLE", DatabaseMetaData.typeNullable);
        row.put("CASE_SENSITIVE", type == ScalarType.STRING);
        row.put(
                "SEARCHABLE",
                type == ScalarType.STRING
                        ? DatabaseMetaData.typeSearchable
                        : type.isOrderable() ? DatabaseMetaData.typePredBasic : DatabaseMetaData.typePredNone);
        row.put("UNSIGNED_ATTRIBUTE", false);
        row.put("FIXED_PREC_SCALE", isDecimal);
        row.put("AUTO_INCREMENT", false);
        row.put("MINIMUM_SCALE", isDecimal ? 0 : jdbc.scale());
        row.put("MAXIMUM_SCALE", jdbc.scale());
        row.put("NUM_PREC_RADIX", type.isNumeric() ? (Object) 10 : null);
        return row;
    }
}
