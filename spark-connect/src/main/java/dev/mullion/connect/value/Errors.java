package dev.mullion.connect.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Any;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import com.google.rpc.Status;
import dev.mullion.columns.error.MullionException;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Makes the gRPC status from which the client raises the exception that Spark would have caused. */
public final class Errors {
    /** The status travels in trailers, of which clients take 8 kB. It holds the message twice, and escaped. */
    private static final int MOST_BYTES = 1200;

    private static final String ANALYSIS = "org.apache.spark.sql.AnalysisException";
    private static final String PARSE = "org.apache.spark.sql.catalyst.parser.ParseException";
    private static final String ARITHMETIC = "java.lang.ArithmeticException";
    private static final String DATETIME = "java.time.DateTimeException";
    private static final String ILLEGAL_ARGUMENT = "java.lang.IllegalArgumentException";
    private static final String RUNTIME = "org.apache.spark.SparkRuntimeException";
    private static final String GENERAL = "org.apache.spark.SparkException";
    private static final Pattern TO_DATETIME = Pattern.compile("(?s).*' is not a (valid )?(DATE|TIMESTAMP).*");

    private static final Set<String> UNNAMED_IN_SPARK = Set.of("INVALID_WINDOW_DURATION", "INVALID_FRACTION_OF_ROWS");

    private Errors() {}

    /** A message that is too long for the status goes to {@code keep}, which gives the id by which the client fetches it. */
    public static StatusRuntimeException status(MullionException error, UnaryOperator<String> keep) {
        String message = String.valueOf(error.getMessage());
        ErrorInfo.Builder info = ErrorInfo.newBuilder()
                .setReason(classOf(error))
                .setDomain("org.apache.spark")
                .putMetadata("classes", Json.write(List.of(classOf(error))))
                .putMetadata("sqlState", error.condition().sqlState());
        if (!UNNAMED_IN_SPARK.contains(error.condition().name())) {
            info.putMetadata("errorClass", error.condition().name());
        }
        byte[] bytes = message.getBytes(UTF_8);
        if (bytes.length > MOST_BYTES) {
            info.putMetadata("errorId", keep.apply(message));
            message = new String(bytes, 0, MOST_BYTES, UTF_8) + "...";
        }
        return StatusProto.toStatusRuntimeException(Status.newBuilder()
                .setCode(Code.INTERNAL_VALUE)
                .setMessage(message)
                .addDetails(Any.pack(info.build()))
                .build());
    }

    /** The Java class of Spark's exception for the condition, by which the client picks its own. */
    static String classOf(MullionException error) {
        String name = error.condition().name().split("\\.")[0];
        return switch (name) {
            case "PARSE_SYNTAX_ERROR",
                    "PARSE_EMPTY_STATEMENT",
                    "INVALID_SQL_SYNTAX",
                    "INVALID_TYPED_LITERAL",
                    "UNSUPPORTED_TYPED_LITERAL",
                    "UNSUPPORTED_DATATYPE",
                    "DATATYPE_MISSING_SIZE",
                    "INCOMPLETE_TYPE_DEFINITION",
                    "INVALID_IDENTIFIER",
                    "INVALID_NUMERIC_LITERAL_RANGE",
                    "INVALID_STATEMENT_OR_CLAUSE",
                    "INVALID_SET_SYNTAX",
                    "INVALID_ESC",
                    "DUPLICATE_CLAUSES",
                    "DUPLICATE_KEY",
                    "DUPLICATED_CTE_NAMES",
                    "TRAILING_COMMA_IN_SELECT",
                    "UNCLOSED_BRACKETED_COMMENT" -> PARSE;
            case "CAST_INVALID_INPUT" ->
                TO_DATETIME.matcher(error.reason()).matches() ? DATETIME : "java.lang.NumberFormatException";
            case "CANNOT_PARSE_TIMESTAMP",
                    "DATETIME_FIELD_OUT_OF_BOUNDS",
                    "INVALID_FRACTION_OF_SECOND",
                    "INVALID_TIMEZONE" -> DATETIME;
            case "INVALID_ARRAY_INDEX", "INVALID_ARRAY_INDEX_IN_ELEMENT_AT", "INVALID_BITMAP_POSITION" ->
                "java.lang.ArrayIndexOutOfBoundsException";
            case "ILLEGAL_DAY_OF_WEEK",
                    "INVALID_DATETIME_PATTERN",
                    "INVALID_CONF_VALUE",
                    "INVALID_FORMAT",
                    "CONVERSION_INVALID_INPUT",
                    "INVALID_URL",
                    "CANNOT_DECODE_URL",
                    "INVALID_INTERVAL_FORMAT",
                    "INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION",
                    "INVALID_UTF8_STRING",
                    "INVALID_FRACTION_OF_ROWS",
                    "INVALID_WINDOW_DURATION",
                    "STREAMING_QUERY_NAME_IN_USE",
                    "CODEC_NOT_AVAILABLE" -> ILLEGAL_ARGUMENT;
            case "INVALID_PARAMETER_VALUE" ->
                error.condition().name().matches(".*\\.(PATTERN|REGEX.*|START|LENGTH|AES.*)")
                        ? RUNTIME
                        : ILLEGAL_ARGUMENT;
            case "INVALID_INDEX_OF_ZERO",
                    "NOT_NULL_ASSERT_VIOLATION",
                    "EXCEED_LIMIT_LENGTH",
                    "COLLECTION_SIZE_LIMIT_EXCEEDED",
                    "USER_RAISED_EXCEPTION",
                    "DUPLICATED_MAP_KEY" -> RUNTIME;
            case "SCALAR_SUBQUERY_TOO_MANY_ROWS",
                    "MALFORMED_RECORD_IN_PARSING",
                    "FAILED_READ_FILE",
                    "DATA_SOURCE_NOT_FOUND" -> GENERAL;
            case "INCONSISTENT_BEHAVIOR_CROSS_VERSION" -> "org.apache.spark.SparkUpgradeException";
            case "CANNOT_PARSE_INTERVAL" -> ANALYSIS;
            case "OPERATION_CANCELED", "INVALID_HANDLE" -> "org.apache.spark.SparkSQLException";
            case "SQL_CONF_NOT_FOUND" -> "org.apache.spark.SparkNoSuchElementException";
            case "STREAM_FAILED" -> "org.apache.spark.sql.streaming.StreamingQueryException";
            case "INVALID_PLAN_INPUT" -> "org.apache.spark.sql.connect.common.InvalidPlanInput";
            default ->
                name.startsWith("PYTHON_")
                        ? "org.apache.spark.api.python.PythonException"
                        : classOfState(error.condition().sqlState());
        };
    }

    private static String classOfState(String state) {
        return switch (state) {
            case "22003", "22008", "22012", "22015" -> ARITHMETIC;
            default ->
                switch (state.substring(0, 2)) {
                    case "42", "0A", "21", "2B", "46", "51", "KD" -> ANALYSIS;
                    case "22", "23" -> RUNTIME;
                    default -> GENERAL;
                };
        };
    }
}
