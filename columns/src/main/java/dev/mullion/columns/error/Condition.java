package dev.mullion.columns.error;

import com.google.errorprone.annotations.FormatMethod;
import java.io.Serializable;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of error, under Spark's name for it where Spark has one. Programs match on the name. Conditions that
 * several parts raise are declared here, and the others beside the code that raises them.
 */
public record Condition(String name, String sqlState) implements Serializable {
    public static final Condition AMBIGUOUS_COLUMN_REFERENCE = new Condition("AMBIGUOUS_COLUMN_REFERENCE", "42702");
    public static final Condition ARITHMETIC_OVERFLOW = new Condition("ARITHMETIC_OVERFLOW", "22003");
    public static final Condition ASSIGNMENT_ARITY_MISMATCH = new Condition("ASSIGNMENT_ARITY_MISMATCH", "42802");
    public static final Condition CANNOT_FIND_DATA =
            new Condition("INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA", "KD000");
    public static final Condition CANNOT_RESOLVE_DATAFRAME_COLUMN =
            new Condition("CANNOT_RESOLVE_DATAFRAME_COLUMN", "42704");
    public static final Condition CAST_INVALID_INPUT = new Condition("CAST_INVALID_INPUT", "22018");
    public static final Condition COLUMN_ALREADY_EXISTS = new Condition("COLUMN_ALREADY_EXISTS", "42711");
    public static final Condition COLUMN_NOT_FOUND = new Condition("COLUMN_NOT_FOUND", "42703");
    public static final Condition DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION =
            new Condition("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", "22003");
    public static final Condition FAILED_EXECUTE_UDF = new Condition("FAILED_EXECUTE_UDF", "39000");
    public static final Condition FAILED_FUNCTION_CALL = new Condition("FAILED_FUNCTION_CALL", "38000");
    public static final Condition FIELD_NOT_FOUND = new Condition("FIELD_NOT_FOUND", "42704");
    public static final Condition INTERNAL_ERROR = new Condition("INTERNAL_ERROR", "XX000");
    public static final Condition INVALID_ARRAY_INDEX = new Condition("INVALID_ARRAY_INDEX", "22003");
    public static final Condition INVALID_CONF_VALUE = new Condition("INVALID_CONF_VALUE", "22022");
    public static final Condition INVALID_EXTRACT_BASE_FIELD_TYPE =
            new Condition("INVALID_EXTRACT_BASE_FIELD_TYPE", "42000");
    public static final Condition INVALID_FORMAT = new Condition("INVALID_FORMAT", "42601");
    public static final Condition INVALID_OPTIONS = new Condition("INVALID_OPTIONS", "42K06");
    public static final Condition INVALID_PARAMETER_VALUE = new Condition("INVALID_PARAMETER_VALUE", "22023");
    public static final Condition INVALID_PARTITION_OPERATION = new Condition("INVALID_PARTITION_OPERATION", "42601");
    public static final Condition INVALID_SCHEMA_OR_RELATION_NAME =
            new Condition("INVALID_SCHEMA_OR_RELATION_NAME", "42602");
    public static final Condition INVALID_SQL_SYNTAX = new Condition("INVALID_SQL_SYNTAX", "42000");
    public static final Condition INVALID_UTF8_STRING = new Condition("INVALID_UTF8_STRING", "22029");
    public static final Condition LIMIT_EXCEEDED = new Condition("LIMIT_EXCEEDED", "54000");
    public static final Condition LOCATION_ALREADY_EXISTS = new Condition("LOCATION_ALREADY_EXISTS", "42710");
    public static final Condition NON_FOLDABLE_ARGUMENT = new Condition("NON_FOLDABLE_ARGUMENT", "42K08");
    public static final Condition SPILL_FAILED = new Condition("SPILL_FAILED", "53100");
    public static final Condition TABLE_OR_VIEW_ALREADY_EXISTS = new Condition("TABLE_OR_VIEW_ALREADY_EXISTS", "42P07");
    public static final Condition TASK_WRITE_FAILED = new Condition("TASK_WRITE_FAILED", "58030");
    public static final Condition TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS =
            new Condition("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "428EK");
    public static final Condition UNABLE_TO_INFER_SCHEMA = new Condition("UNABLE_TO_INFER_SCHEMA", "42KD9");
    public static final Condition UNEXPECTED_INPUT_TYPE = new Condition("UNEXPECTED_INPUT_TYPE", "42K09");
    public static final Condition UNEXPECTED_POSITIONAL_ARGUMENT =
            new Condition("UNEXPECTED_POSITIONAL_ARGUMENT", "4274K");
    public static final Condition UNRESOLVED_ROUTINE = new Condition("UNRESOLVED_ROUTINE", "42883");
    public static final Condition UNSUPPORTED_DATATYPE = new Condition("UNSUPPORTED_DATATYPE", "0A000");
    public static final Condition UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE =
            new Condition("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", "0A000");
    public static final Condition UNSUPPORTED_FEATURE = new Condition("UNSUPPORTED_FEATURE", "0A000");
    public static final Condition UNSUPPORTED_OVERWRITE_PATH = new Condition("UNSUPPORTED_OVERWRITE.PATH", "42902");
    public static final Condition WRONG_NUM_ARGS = new Condition("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "42605");

    private static final int LONGEST_PART = 1000;

    /** The sub-condition {@code NAME.detail}. */
    public Condition sub(String detail) {
        return new Condition(name + "." + detail, sqlState);
    }

    @FormatMethod
    public MullionException error(String format, @Nullable Object... arguments) {
        Object[] shown = Stream.of(arguments).map(Condition::shortened).toArray();
        return new MullionException(this, String.format(Locale.ROOT, format, shown));
    }

    /** A name or value can be of any length. Text of several lines, such as a traceback, is meant to be read whole. */
    private static @Nullable Object shortened(@Nullable Object argument) {
        return argument instanceof String text && text.length() > LONGEST_PART && text.indexOf('\n') < 0
                ? text.substring(0, LONGEST_PART / 2) + " … " + text.substring(text.length() - LONGEST_PART / 4)
                : argument;
    }
}
