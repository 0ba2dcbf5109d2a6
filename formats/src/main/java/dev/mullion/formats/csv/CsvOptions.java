package dev.mullion.formats.csv;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.time.Zone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a CSV table, under Spark's names and with Spark's defaults. */
public final class CsvOptions {
    /** Those that also apply to a string that holds one record. */
    private static final List<String> OF_RECORDS = List.of(
            "header",
            "sep",
            "delimiter",
            "quote",
            "escape",
            "comment",
            "nullValue",
            "inferSchema",
            "dateFormat",
            "timestampFormat",
            "timestampNTZFormat",
            "timeZone",
            "multiLine",
            "encoding",
            "charset",
            "ignoreLeadingWhiteSpace",
            "ignoreTrailingWhiteSpace",
            "mode");

    /** Says that the declared columns were inferred, and how their values are spelled. Users do not write it. */
    private static final String SPELLINGS = "inferredspellings";

    /** Those for reading files. */
    public static final List<String> NAMES = Stream.concat(
                    OF_RECORDS.stream(),
                    Stream.of(
                            "charToEscapeQuoteEscaping",
                            "columnNameOfCorruptRecord",
                            "decimalMark",
                            "emptyValue",
                            "enforceSchema",
                            "headerRows",
                            "lineSep",
                            "locale",
                            "maxCharsPerColumn",
                            "maxColumns",
                            "nanValue",
                            "negativeInf",
                            "positiveInf",
                            "preferDate",
                            "samplingRatio",
                            "skipFooter",
                            "skipRows",
                            SPELLINGS))
            .toList();

    /** How Spark, Flink and Mullion name the files that they write. */
    private static final Pattern PART_FILE = Pattern.compile("(^|[/\\\\])part-(\\d{5}|\\p{XDigit}{8}-)[^/\\\\]*$");

    private final FormatOptions values;
    private final boolean detectsAll;
    private final boolean keepsEmptyText;
    private final boolean infersLayout;

    private CsvOptions(FormatOptions values, boolean detectsAll, boolean keepsEmptyText, boolean infersLayout) {
        this.values = values;
        this.detectsAll = detectsAll;
        this.keepsEmptyText = keepsEmptyText;
        this.infersLayout = infersLayout;
    }

    /** The options of {@code USING csv}, whose keys are in lower case. */
    public static CsvOptions of(Map<String, String> written, Settings settings) {
        FormatOptions values = FormatOptions.of("CSV", written, NAMES, settings);
        values.allowOnly("emptyValue", "");
        values.allowOnly("lineSep", "\n", "\r\n", "\r");
        values.allowOnly("locale", "en-US", "en");
        values.allowOnly("maxCharsPerColumn", "-1");
        values.allowOnly("charToEscapeQuoteEscaping", values.get("escape", "\\"));
        return new CsvOptions(values, false, false, false);
    }

    /** The options of a function that reads one record. */
    static CsvOptions ofRecord(Map<String, String> written, Settings settings) {
        return new CsvOptions(FormatOptions.of("CSV", written, OF_RECORDS, settings), false, false, false);
    }

    /** For a file of which only the path is known. */
    public static CsvOptions detecting(Settings settings) {
        return new CsvOptions(FormatOptions.of("CSV", Map.of(), NAMES, settings), true, false, true);
    }

    /** These options, but an empty field of a STRING column is the empty string, as in Flink. */
    public CsvOptions keepingEmptyText() {
        return new CsvOptions(values, detectsAll, true, infersLayout);
    }

    /** These options for a table with these declared columns, or with none. */
    CsvOptions forSchema(@Nullable StructType schema) {
        boolean infers = schema == null ? detectsAll || header() || infersTypes() : spellings() != null;
        return new CsvOptions(values, detectsAll, keepsEmptyText, infers);
    }

    /** What must be added to these options when the inferred columns are declared. */
    Map<String, String> findings(Dialect dialect, String spellings) {
        return detectsDelimiter()
                ? Map.of(SPELLINGS, spellings, "sep", dialect.delimiter())
                : Map.of(SPELLINGS, spellings);
    }

    FormatOptions written() {
        return values;
    }

    boolean keepsEmptyText() {
        return keepsEmptyText;
    }

    /** The zone of timestamps that name none. */
    public Zone zone() {
        return values.zone();
    }

    boolean detectsAll() {
        return detectsAll;
    }

    /** Whether the files are asked about their columns. */
    boolean infersLayout() {
        return infersLayout;
    }

    /** Whether the file may hold what people put around their data. In one that an engine wrote, every row is data. */
    boolean tidies(TextFile file) {
        return infersLayout && !PART_FILE.matcher(file.name()).find();
    }

    boolean detectsDelimiter() {
        return infersLayout && get("sep") == null && get("delimiter") == null;
    }

    boolean statesTrimming() {
        return get("ignoreLeadingWhiteSpace") != null || get("ignoreTrailingWhiteSpace") != null;
    }

    boolean header() {
        return values.flag("header", headerRows().isPresent());
    }

    OptionalInt skipRows() {
        return values.count("skipRows", 0);
    }

    OptionalInt headerRows() {
        return values.count("headerRows", 1);
    }

    OptionalInt skipFooter() {
        return values.count("skipFooter", 0);
    }

    int maxColumns() {
        return values.count("maxColumns", 1).orElse(Sample.MAX_COLUMNS);
    }

    boolean enforcesSchema() {
        return infersLayout || values.flag("enforceSchema", true);
    }

    boolean infersTypes() {
        return detectsAll || flag("inferSchema");
    }

    /** Whether the first rows stand for all. */
    boolean samples() {
        return detectsAll || values.samples();
    }

    boolean prefersDate() {
        return values.flag("preferDate", true);
    }

    int threads() {
        return values.settings().threads();
    }

    @Nullable
    String spellings() {
        return get(SPELLINGS);
    }

    /** How numbers are written, if an option says so. */
    @Nullable
    Numerals numerals() {
        String mark = get("decimalMark");
        if (mark != null && !mark.equals(".") && !mark.equals(",")) {
            throw values.invalid("decimalMark", "'.' or ','", mark);
        }
        return mark == null ? null : Numerals.withMark(mark);
    }

    /** The texts that options name for NaN and the infinities. */
    Map<String, Double> floatingWords() {
        Map<String, Double> words = new HashMap<>();
        Optional.ofNullable(get("negativeInf")).ifPresent(word -> words.put(word, Double.NEGATIVE_INFINITY));
        Optional.ofNullable(get("positiveInf")).ifPresent(word -> words.put(word, Double.POSITIVE_INFINITY));
        Optional.ofNullable(get("nanValue")).ifPresent(word -> words.put(word, Double.NaN));
        return Map.copyOf(words);
    }

    String nullValue() {
        return values.get("nullvalue", "");
    }

    Dialect dialect() {
        Dialect.Lines lines = get("multiLine") == null
                ? Dialect.Lines.UNSTATED
                : flag("multiLine") ? Dialect.Lines.MANY : Dialect.Lines.ONE;
        int quote = character("quote", '"');
        return new Dialect(
                delimiter(quote),
                quote,
                character("escape", Dialect.EITHER),
                character("comment", Dialect.NONE),
                lines,
                flag("ignoreLeadingWhiteSpace"),
                flag("ignoreTrailingWhiteSpace"),
                false);
    }

    /** A column for malformed records asks to read past them. */
    Mode mode(boolean keepsMalformed) {
        return keepsMalformed ? values.mode(Mode.PERMISSIVE) : values.fileMode();
    }

    String encoding() {
        return values.encoding();
    }

    /** The pattern given for values of a type, if any. */
    @Nullable
    String patternFor(DataType type) {
        return values.patternFor(type);
    }

    private String delimiter(int quote) {
        return delimiter(values, c -> c == quote && c < 0x80);
    }

    /** The option sep, which reading and writing spell alike. */
    public static String delimiter(FormatOptions values, IntPredicate isQuote) {
        String given = values.get("sep", values.get("delimiter", ","));
        String delimiter = given.equals("\\\\") ? "\\" : given.replace("\\t", "\t");
        if (delimiter.isEmpty() || delimiter.chars().anyMatch(c -> c == '\n' || c == '\r' || isQuote.test(c))) {
            throw values.invalid("sep", "some text without line breaks and quotes", given);
        }
        return delimiter;
    }

    private int character(String option, int usual) {
        String value = get(option);
        if (value == null) {
            return usual;
        }
        if (value.isEmpty() || value.equals("\0")) {
            return Dialect.NONE;
        }
        if (value.length() > 1 || value.charAt(0) <= ' ' || value.charAt(0) > '~') {
            throw values.invalid(option, "one visible ASCII character, or empty for none", value);
        }
        return value.charAt(0);
    }

    private boolean flag(String option) {
        return values.flag(option, false);
    }

    private @Nullable String get(String option) {
        return values.get(option);
    }
}
