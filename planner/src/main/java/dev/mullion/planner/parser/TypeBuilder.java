package dev.mullion.planner.parser;

import static dev.mullion.columns.error.Condition.DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION;
import static dev.mullion.columns.error.Condition.UNSUPPORTED_DATATYPE;
import static dev.mullion.function.datetime.TimeRounding.FULL_PRECISION;
import static dev.mullion.planner.parser.ParseConditions.DATATYPE_MISSING_SIZE;
import static dev.mullion.planner.parser.ParseConditions.INCOMPLETE_TYPE_DEFINITION;
import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.error.Spelling;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.planner.parser.SqlGrammar.ArgumentContext;
import dev.mullion.planner.parser.SqlGrammar.ArrayTypeContext;
import dev.mullion.planner.parser.SqlGrammar.CreateTableContext;
import dev.mullion.planner.parser.SqlGrammar.FieldContext;
import dev.mullion.planner.parser.SqlGrammar.FieldsContext;
import dev.mullion.planner.parser.SqlGrammar.IntervalTypeContext;
import dev.mullion.planner.parser.SqlGrammar.MapTypeContext;
import dev.mullion.planner.parser.SqlGrammar.NamedTypeContext;
import dev.mullion.planner.parser.SqlGrammar.StoredColumnContext;
import dev.mullion.planner.parser.SqlGrammar.StructTypeContext;
import dev.mullion.planner.parser.SqlGrammar.SuffixContext;
import dev.mullion.planner.parser.SqlGrammar.TypeContext;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.time.interval.IntervalField;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds data types from their parse trees. */
final class TypeBuilder {
    private static final int DEFAULT_PRECISION = 10;
    private static final List<String> TIMESTAMPS = List.of("TIMESTAMP", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ");

    private final Source source;
    private int levels;

    TypeBuilder(Source source) {
        this.source = source;
    }

    /** The digits of a second that values of the type keep, which is all of them unless it is a TIMESTAMP(p). */
    int precision(TypeContext tree) {
        if (!(tree instanceof NamedTypeContext named)
                || !TIMESTAMPS.contains(Tokens.upper(tree.start))
                || named.NUMBER().isEmpty()) {
            return FULL_PRECISION;
        }
        long precision = size(named.NUMBER(0));
        if (precision > FULL_PRECISION || named.NUMBER().size() > 1) {
            throw UNSUPPORTED_DATATYPE
                    .error("The precision of a timestamp is one number from 0 to %d.", FULL_PRECISION)
                    .at(source.at(tree));
        }
        return (int) precision;
    }

    DataType type(TypeContext tree) {
        if (levels++ > Depth.OF_TYPES) {
            throw Depth.typeExceeded().at(source.at(tree));
        }
        DataType type = switch (tree) {
            case NamedTypeContext named -> named(named);
            case ArrayTypeContext array -> new ArrayType(type(array.type()), true);
            case MapTypeContext map -> new MapType(type(map.type(0)), type(map.type(1)), true);
            case StructTypeContext struct ->
                struct.fields() == null ? new StructType(List.of()) : struct(struct.fields());
            case IntervalTypeContext interval -> interval(interval);
            default -> throw new IllegalStateException(tree.getText());
        };
        levels--;
        return type;
    }

    StructType struct(FieldsContext tree) {
        List<Field> fields = new ArrayList<>();
        for (FieldContext field : tree.field()) {
            fields.add(new Field(Names.of(field.name()), type(field.type()), field.NOT() == null));
        }
        return new StructType(fields);
    }

    static DataType interval(IntervalField start, IntervalField end) {
        dev.mullion.columns.type.IntervalField from = dev.mullion.columns.type.IntervalField.valueOf(start.name());
        dev.mullion.columns.type.IntervalField to = dev.mullion.columns.type.IntervalField.valueOf(end.name());
        return start.isYearMonth() ? new YearMonthType(from, to) : new DayTimeType(from, to);
    }

    /** Whether {@code start TO end} is valid. */
    static boolean isRange(IntervalField start, IntervalField end) {
        return start.compareTo(end) < 0 && start.isYearMonth() == end.isYearMonth();
    }

    /** The field that a unit names, or null if it is one such as WEEK that bounds no type. */
    static @Nullable IntervalField field(Token unit) {
        for (IntervalField field : IntervalField.values()) {
            if (Tokens.upper(unit).startsWith(field.name())) {
                return field;
            }
        }
        return null;
    }

    static DecimalType decimal(long precision, long scale, Position position) {
        if (precision > DecimalType.MAX_PRECISION) {
            throw DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION
                    .error("A decimal has at most %d digits, not %d.", DecimalType.MAX_PRECISION, precision)
                    .at(position);
        }
        if (precision == 0 || scale > precision) {
            throw UNSUPPORTED_DATATYPE
                    .error("A decimal needs at least one digit, and no more places than digits.")
                    .at(position);
        }
        return new DecimalType((int) precision, (int) scale);
    }

    private DataType interval(IntervalTypeContext tree) {
        List<TerminalNode> units = tree.UNIT();
        if (units.isEmpty()) {
            return ScalarType.CALENDAR_INTERVAL;
        }
        IntervalField start = field(units.getFirst().getSymbol());
        IntervalField end = field(units.getLast().getSymbol());
        if (start == null || end == null || (units.size() > 1 && !isRange(start, end))) {
            throw PARSE_SYNTAX_ERROR
                    .error("There is no type %s.", source.textOf(tree))
                    .at(source.at(tree))
                    .hint("Intervals lie within YEAR TO MONTH or within DAY TO SECOND.");
        }
        return interval(start, end);
    }

    private DataType named(NamedTypeContext tree) {
        String name = Tokens.upper(tree.start);
        List<TerminalNode> sizes = tree.NUMBER();
        Position position = source.at(tree);
        if (tree.ZONE() != null && !name.equals("TIMESTAMP")) {
            throw unknown(tree);
        }
        return switch (name) {
            case "DECIMAL", "DEC", "NUMERIC" ->
                decimal(
                        sizes.isEmpty() ? DEFAULT_PRECISION : size(sizes.getFirst()),
                        sizes.size() < 2 ? 0 : size(sizes.getLast()),
                        position);
            // In a cast and in a file's schema Spark treats both as plain strings.
            case "VARCHAR", "CHAR", "CHARACTER" -> {
                if (sizes.size() != 1 && !(isInDeclaredTable(tree) && sizes.isEmpty())) {
                    throw DATATYPE_MISSING_SIZE
                            .error("%s needs a length, as in %s(10). STRING needs none.", name, name)
                            .at(position);
                }
                yield ScalarType.STRING;
            }
            case "ARRAY", "MAP", "STRUCT" ->
                throw INCOMPLETE_TYPE_DEFINITION
                        .sub(name)
                        .error("%s needs the types of its contents, in angle brackets.", name)
                        .at(position);
            case "TIMESTAMP", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ" -> timestamp(name, tree);
            default -> {
                if (!sizes.isEmpty()) {
                    throw unknown(tree);
                }
                yield plain(name, tree);
            }
        };
    }

    private DataType timestamp(String name, NamedTypeContext tree) {
        // Types hold no precision, so only a cast or a declared column can apply one.
        boolean isApplied = tree.parent instanceof ArgumentContext
                || tree.parent instanceof SuffixContext
                || tree.parent instanceof StoredColumnContext;
        if (precision(tree) != FULL_PRECISION && !isApplied) {
            throw UNSUPPORTED_DATATYPE
                    .error("A precision below %d is supported only for a cast or a declared column.", FULL_PRECISION)
                    .at(source.at(tree));
        }
        boolean isSparks = tree.NUMBER().isEmpty() && !isInDeclaredTable(tree) && tree.WITHOUT() == null;
        boolean hasZone =
                name.equals("TIMESTAMP_LTZ") || (name.equals("TIMESTAMP") && (isSparks || tree.LOCAL() != null));
        return hasZone ? ScalarType.TIMESTAMP : ScalarType.TIMESTAMP_NTZ;
    }

    /** There types are read as Flink does: VARCHAR needs no length, BYTES is a type, and TIMESTAMP has no zone. */
    private static boolean isInDeclaredTable(RuleContext tree) {
        return tree instanceof CreateTableContext || (tree.parent != null && isInDeclaredTable(tree.parent));
    }

    private DataType plain(String name, NamedTypeContext tree) {
        return switch (name) {
            case "VOID" -> ScalarType.NULL;
            case "BOOLEAN" -> ScalarType.BOOLEAN;
            case "TINYINT", "BYTE" -> ScalarType.TINYINT;
            case "SMALLINT", "SHORT" -> ScalarType.SMALLINT;
            case "INT", "INTEGER" -> ScalarType.INT;
            case "BIGINT", "LONG" -> ScalarType.BIGINT;
            case "FLOAT", "REAL" -> ScalarType.FLOAT;
            case "DOUBLE" -> ScalarType.DOUBLE;
            case "STRING" -> ScalarType.STRING;
            case "BINARY" -> ScalarType.BINARY;
            case "VARIANT" -> ScalarType.VARIANT;
            case "DATE" -> ScalarType.DATE;
            case String other when other.equals("BYTES") && isInDeclaredTable(tree) -> ScalarType.BINARY;
            default -> throw unknown(tree);
        };
    }

    private long size(TerminalNode number) {
        if (!number.getText().matches("[0-9]{1,18}")) {
            throw UNSUPPORTED_DATATYPE
                    .error("A type's size is a small whole number.")
                    .at(source.at(number.getSymbol()));
        }
        return Long.parseLong(number.getText());
    }

    private MullionException unknown(NamedTypeContext tree) {
        List<String> known = Stream.concat(Stream.of(ScalarType.values()).map(DataType::sql), Stream.of("DECIMAL"))
                .toList();
        return UNSUPPORTED_DATATYPE
                .error("The type %s is not supported.", source.textOf(tree))
                .at(source.at(tree))
                .hint("Closest types: " + String.join(", ", Spelling.closest(tree.start.getText(), known)) + ".");
    }
}
