package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.files.hivetext.HiveTextEncoder;
import dev.mullion.connector.files.hivetext.HiveTextLayout;
import dev.mullion.engine.format.DeclaredCsv;
import dev.mullion.engine.format.Texts;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.csv.write.CsvEncoder;
import dev.mullion.formats.csv.write.CsvStyle;
import dev.mullion.formats.json.JsonEncoder;
import dev.mullion.formats.json.JsonOptions;
import dev.mullion.formats.parquet.write.Compression;
import dev.mullion.formats.parquet.write.ParquetWriter;
import dev.mullion.formats.write.LineJoiner;
import dev.mullion.formats.write.TimeWriter;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.planner.catalog.CatalogTable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses an {@link Encoding} by the name of a format and Spark's options, or by Flink's for CSV. */
public final class Encodings {
    private static final Condition NO_CODEC =
            new Condition("CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION", "56038");
    private static final String PARQUET_CODEC = "spark.sql.parquet.compression.codec";

    private Encodings() {}

    /** The options, in lower case, are those of the format and {@code compression}. */
    public static Encoding of(String format, StructType schema, Map<String, String> written, Settings settings) {
        Map<String, String> options = new HashMap<>(written);
        String older = options.remove(format.equals("parquet") ? "parquet.compression" : "codec");
        String codec = Optional.ofNullable(options.remove("compression")).orElse(older);
        if (format.equals("parquet")) {
            FormatOptions.of("Parquet", options, List.of("compression", "mergeSchema"), settings);
            return parquet(schema, codec == null ? settings.values().getOrDefault(PARQUET_CODEC, "snappy") : codec);
        }
        boolean gzip = codec != null && isGzip(codec);
        return switch (format) {
            case CatalogTable.HIVE_TEXT -> hiveText(schema, HiveTextLayout.of(options, schema, settings), gzip);
            case "csv" -> csv(schema, CsvStyle.options(options, settings), gzip);
            case "json" -> json(schema, JsonOptions.of(options, settings), gzip);
            default ->
                text(
                        schema,
                        FormatOptions.of("text", options, List.of("encoding", "lineSep", "wholeText"), settings),
                        gzip);
        };
    }

    /** Gives the bytes of each row, with whatever ends it. */
    public interface RowBytes extends Serializable {
        BytesVector of(Batch rows);
    }

    public static Encoding raw(RowBytes bytes) {
        return LineEncoding.plain("", () -> bytes::of);
    }

    /** The format csv of a filesystem table. */
    public static Encoding declaredCsv(StructType schema, DeclaredCsv csv, Settings settings) {
        return LineEncoding.plain(".csv", () -> csv.newEncoder(schema, settings));
    }

    private static Encoding parquet(StructType schema, String codec) {
        requireTypes(schema, "Parquet", ParquetWriter::canHold);
        return new ParquetEncoding(
                schema,
                switch (codec.toLowerCase(Locale.ROOT)) {
                    case "none", "uncompressed" -> Compression.NONE;
                    case "snappy" -> Compression.SNAPPY;
                    case "gzip" -> Compression.GZIP;
                    case "zstd" -> Compression.ZSTD;
                    // The older LZ4 has a framing on which readers disagree.
                    case "lz4", "lz4_raw" -> Compression.LZ4_RAW;
                    default -> throw noCodec(codec, "snappy, zstd, gzip, lz4_raw and none");
                });
    }

    private static LineEncoding json(StructType schema, FormatOptions options, boolean gzip) {
        requireTypes(schema, "JSON", type -> true);
        LineEncoding.Lines lines = () -> JsonEncoder.forFiles(schema, options)::encodeLines;
        return checked(new LineEncoding(".json", lines, "", options.encoding(), gzip));
    }

    private static LineEncoding hiveText(StructType schema, HiveTextLayout layout, boolean gzip) {
        requireTypes(
                schema,
                "Hive text",
                type -> type != ScalarType.CALENDAR_INTERVAL && type != ScalarType.NULL && !type.holdsVariant());
        return new LineEncoding(
                "",
                () -> new HiveTextEncoder(layout, schema)::encode,
                new HiveTextEncoder(layout, schema).header(),
                layout.encoding(),
                gzip);
    }

    private static LineEncoding text(StructType schema, FormatOptions options, boolean gzip) {
        requireTypes(schema, "text", type -> type == ScalarType.STRING);
        if (schema.fields().size() != 1) {
            throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE
                    .error(
                            "A text file holds one column, but there are %d.",
                            schema.fields().size())
                    .hint("Join them with concat_ws, or write CSV.");
        }
        String lineBreak = options.get("lineSep", "\n");
        if (lineBreak.isEmpty()) {
            throw options.invalid("lineSep", "some text", lineBreak);
        }
        LineEncoding.Lines lines = () -> {
            LineJoiner joiner = new LineJoiner("", lineBreak);
            return rows -> joiner.join(rows.column(0));
        };
        return new LineEncoding(".txt", lines, "", options.encoding(), gzip);
    }

    private static LineEncoding csv(StructType schema, FormatOptions options, boolean gzip) {
        requireTypes(
                schema,
                "CSV",
                type -> type.layout() != Layout.STRUCT && type.layout() != Layout.ARRAY && type.isOrderable());
        CsvStyle style = CsvStyle.of(options);
        Texts texts = Texts.of(
                schema,
                column -> column.type().isDatetime() ? column : Texts.cast(column, options.settings(), options.zone()));
        LineEncoding.Lines lines = () -> {
            Evaluator casts = texts.newEvaluator();
            CsvEncoder encoder = new CsvEncoder(style, schema.names());
            List<Optional<TimeWriter>> times = schema.types().stream()
                    .map(type -> Optional.of(type)
                            .filter(DataType::isDatetime)
                            .map(time -> new TimeWriter(time, options, true)))
                    .toList();
            return rows -> {
                Vector[] columns = casts.evaluate(rows).columns().clone();
                for (int column = 0; column < columns.length; column++) {
                    Vector values = columns[column];
                    columns[column] = times.get(column)
                            .<Vector>map(time -> time.print(values.flatten()))
                            .orElse(values);
                }
                return encoder.encode(new Batch(rows.size(), columns));
            };
        };
        String header = options.flag("header", false)
                ? new CsvEncoder(style, schema.names()).header().get(0).toString()
                : "";
        return checked(new LineEncoding(".csv", lines, header, options.encoding(), gzip));
    }

    /** Makes a bad option fail before the query runs. */
    private static LineEncoding checked(LineEncoding encoding) {
        requireNonNull(encoding.lines().newEncoder());
        return encoding;
    }

    private static boolean isGzip(String codec) {
        return switch (codec.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> false;
            case "gzip", "org.apache.hadoop.io.compress.gzipcodec" -> true;
            default -> throw noCodec(codec, "gzip and none");
        };
    }

    private static MullionException noCodec(String codec, String known) {
        return NO_CODEC.error("This format cannot be compressed with %s.", codec)
                .hint("Its codecs are " + known + ".");
    }

    private static void requireTypes(StructType schema, String format, Predicate<DataType> fits) {
        if (schema.fields().isEmpty()) {
            throw new Condition("EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE", "0A000")
                    .error("A %s file needs at least one column.", format);
        }
        for (Field field : schema.fields()) {
            if (!fits.test(field.type())) {
                throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
                        "The column %s has the type %s, which a %s file cannot hold.",
                        field.name(), field.type().sql(), format);
            }
        }
    }
}
