package dev.mullion.formats.parquet.page;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.SizeLimit;

/** Something wrong with a file, found by code that does not know the file's name. */
public final class ParquetFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Condition condition;

    /** @param reason a clause that can follow "Cannot read FILE:" */
    public ParquetFault(Condition condition, String reason) {
        super(reason, null, false, false);
        this.condition = condition;
    }

    public static ParquetFault corrupt(String symptom) {
        return new ParquetFault(ReadErrors.FAILED_READ_FILE.sub("NO_HINT"), "the file is corrupt (" + symptom + ")");
    }

    public static ParquetFault unsupported(String feature) {
        return new ParquetFault(Condition.UNSUPPORTED_FEATURE, feature + " is not supported");
    }

    /** {@code what} is a clause that says what takes the bytes. */
    public static ParquetFault tooLarge(String what, long bytes, SizeLimit limit) {
        return new ParquetFault(
                Condition.LIMIT_EXCEEDED, what + " " + Math.ceilDiv(bytes, 1 << 20) + " MB, and the limit is " + limit);
    }

    public MullionException in(InputFile file) {
        return condition.error("Cannot read %s: %s.", file.name(), getMessage());
    }

    public MullionException in(InputFile file, String column) {
        return at(place(file, column));
    }

    public MullionException at(String place) {
        return condition.error("%s: %s.", place, getMessage());
    }

    /** How a message about a column starts. */
    public static String place(InputFile file, String column) {
        return "Cannot read column `" + column + "` of " + file.name();
    }
}
