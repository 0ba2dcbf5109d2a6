package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells the format of {@code FROM 'path'} by the names of the files. */
final class Extensions {
    static final String CSV = "csv";
    static final String JSON = "json";
    static final String PARQUET = "parquet";

    private Extensions() {}

    /** The format that all the files' names show. A folder such as visits.parquet speaks for files that show none. */
    static String formatOf(String path, List<DataFile> files) {
        String ofPath = ofName(path.replaceFirst("/+$", ""));
        String common = files.isEmpty() ? ofPath : null;
        for (DataFile file : files) {
            String own = ofName(file.name());
            String format = own == null ? ofPath : own;
            if (format == null) {
                throw Condition.UNABLE_TO_INFER_SCHEMA
                        .error(
                                "The name of %s does not end in .csv, .tsv, .txt, .json, .jsonl, .ndjson or .parquet.",
                                file.path())
                        .hint("Name the format, as in csv.`path` or USING csv, or choose files with a pattern.");
            }
            if (common != null && !common.equals(format)) {
                throw Condition.UNABLE_TO_INFER_SCHEMA
                        .error("%s holds both %s and %s files.", path, shown(common), shown(format))
                        .hint("Choose one kind with a pattern such as *.parquet.");
            }
            common = format;
        }
        if (common == null) {
            throw Condition.UNABLE_TO_INFER_SCHEMA.error("The columns are unknown, because %s holds no file.", path);
        }
        return common;
    }

    private static String shown(String format) {
        return format.equals(PARQUET) ? "Parquet" : format.toUpperCase(Locale.ROOT);
    }

    private static @Nullable String ofName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.endsWith(".parquet")) {
            return PARQUET;
        }
        if (lower.matches("(?s).*\\.(json|jsonl|ndjson)(\\.gz)?")) {
            return JSON;
        }
        return lower.matches("(?s).*\\.(csv|tsv|txt)(\\.gz)?") ? CSV : null;
    }
}
