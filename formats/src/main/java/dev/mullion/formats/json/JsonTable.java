package dev.mullion.formats.json;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.Mode;
import dev.mullion.formats.Parallel;
import dev.mullion.formats.Sampling;
import dev.mullion.formats.lines.Stretch;
import dev.mullion.formats.lines.TextFile;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** JSON files that are read with one schema. */
public final class JsonTable {
    private final JsonFormat format;
    private final boolean detectsLayout;
    private final List<String> notices;

    private JsonTable(JsonFormat format, boolean detectsLayout, List<String> notices) {
        this.notices = notices;
        this.format = format;
        this.detectsLayout = detectsLayout;
    }

    /** Files with declared columns. A corrupt-record column among those asks to read past malformed rows. */
    public static JsonTable declared(StructType schema, JsonRules rules, FormatOptions options) {
        JsonFormat.requireReadable(schema);
        Mode mode = CorruptRecords.indexIn(schema, options) < 0 ? options.fileMode() : options.mode(Mode.PERMISSIVE);
        return new JsonTable(
                new JsonFormat((StructType) JsonFormat.nullable(schema), rules, mode, options),
                mode == Mode.FAILFAST,
                List.of());
    }

    /** Files that are named as JSON. All rows decide their columns, unless the option samplingRatio is below 1. */
    public static JsonTable inferred(List<? extends InputFile> files, FormatOptions options) {
        long rows = options.samples() ? Sampling.rowsOf(files) : Long.MAX_VALUE;
        return infer(files, options, Inference.Purpose.NAMED_FORMAT, rows);
    }

    /** Files of which only the path is known. */
    public static JsonTable detected(List<? extends InputFile> files, Settings settings) {
        return infer(files, JsonOptions.of(Map.of(), settings), Inference.Purpose.PATH_ONLY, Sampling.rowsOf(files));
    }

    /** The columns, all nullable. */
    public StructType schema() {
        return format.schema();
    }

    /** What the user should know of the inferred types. */
    public List<String> notices() {
        return notices;
    }

    /**
     * Cuts one of the files into pieces, in the order of its rows.
     *
     * @param wanted the distinct positions in the schema of the fields to read
     */
    public List<JsonPiece> pieces(InputFile file, List<Integer> wanted) {
        return pieces(file, wanted, Stretch.USUAL_SIZE);
    }

    List<JsonPiece> pieces(InputFile file, List<Integer> wanted, long size) {
        return sources(file, format.options(), detectsLayout, size).stream()
                .map(source -> new JsonPiece(source, format, wanted))
                .toList();
    }

    private static JsonTable infer(
            List<? extends InputFile> files, FormatOptions options, Inference.Purpose purpose, long rows) {
        Mode mode = options.fileMode();
        boolean detectsLayout = mode == Mode.FAILFAST || purpose == Inference.Purpose.PATH_ONLY;
        FileInference inference = new FileInference(purpose, options, mode, rows);
        if (rows == Long.MAX_VALUE) {
            List<JsonPiece.Source> all = files.stream()
                    .flatMap(file -> sources(file, options, detectsLayout, Stretch.USUAL_SIZE).stream())
                    .toList();
            Function<JsonPiece.Source, FileInference> ofSource = source -> {
                FileInference part = new FileInference(purpose, options, mode, rows);
                part.add(source);
                return part;
            };
            Parallel.forEachInOrder(all, options.settings().threads(), ofSource, inference::merge);
        } else {
            for (int i = 0; i < files.size() && inference.wantsMore(); i++) {
                sources(files.get(i), options, detectsLayout, Long.MAX_VALUE).forEach(inference::add);
            }
        }
        StructType schema = inference.schema();
        if (schema.fields().isEmpty()) {
            throw Condition.UNABLE_TO_INFER_SCHEMA
                    .error(
                            "The columns are unknown, because %s a key with a value.",
                            files.size() == 1 ? "no row of " + files.getFirst().name() + " has" : "no JSON file has")
                    .hint("Declare the columns.");
        }
        List<String> notices = inference.notices().stream()
                .map(notice -> files.getFirst().name() + ": " + notice)
                .toList();
        return new JsonTable(new JsonFormat(schema, JsonRules.INFERRED, mode, options), detectsLayout, notices);
    }

    /** Where malformed rows are read past, lines are taken for rows, as in Spark, unless an option says otherwise. */
    private static List<JsonPiece.Source> sources(InputFile file, FormatOptions options, boolean detects, long size) {
        TextFile text = new TextFile(file, options.encoding());
        String separator = Stretch.separatorOf(options);
        boolean isMultiLine = options.get("multiLine") == null
                ? detects && separator == null && JsonLayout.isMultiLine(text, options)
                : options.flag("multiLine", false);
        return Stretch.cut(text, separator, isMultiLine ? Long.MAX_VALUE : size).stream()
                .map(stretch -> new JsonPiece.Source(stretch, isMultiLine))
                .toList();
    }
}
