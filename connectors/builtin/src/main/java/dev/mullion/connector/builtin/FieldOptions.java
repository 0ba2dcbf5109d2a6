package dev.mullion.connector.builtin;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.time.Zone;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The {@code fields.NAME.*} options of one datagen column, and the generator that they describe. */
record FieldOptions(ConnectorOptions options, Field field) {
    private static final List<String> SEQUENCE = List.of("start", "end");
    private static final int USUAL_LENGTH = 100;
    private static final int MAX_LENGTH = 1 << 16;

    /** The options that a column of this type has. */
    static List<String> names(Field field) {
        List<String> names = new ArrayList<>(randomOptions(field.type()));
        names.add("kind");
        names.addAll(canCount(field.type()) ? SEQUENCE : List.of());
        return names.stream().map(name -> key(field, name)).toList();
    }

    Generator generator(Draws draws, Zone zone) {
        List<String> kinds = canCount(field.type()) ? List.of("random", "sequence") : List.of("random");
        String kind = options.choice(key("kind"), kinds);
        boolean isSequence = kind.equals("sequence");
        for (String other : isSequence ? randomOptions(field.type()) : SEQUENCE) {
            if (options.has(key(other))) {
                throw options.invalid(key(other), "left out of a field whose kind is " + kind);
            }
        }
        if (isSequence) {
            return sequence();
        }
        Generator values = random(draws.fork(0), zone);
        BigDecimal most = field.nullable() ? BigDecimal.ONE : BigDecimal.ZERO;
        double nullRate = options.number(key("null-rate"), BigDecimal.ZERO, BigDecimal.ZERO, most)
                .doubleValue();
        return nullRate == 0 ? values : new Generator.SomeNull(values, draws.fork(1), nullRate);
    }

    private Generator sequence() {
        SEQUENCE.forEach(bound -> options.required(key(bound)));
        long lowest = lowest().max(BigDecimal.valueOf(Long.MIN_VALUE)).longValue();
        long highest = highest().min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
        long start = options.wholeNumber(key("start"), 0, lowest, highest);
        long steps = options.wholeNumber(key("end"), 0, start, highest) - start;
        // A length that overflows is one that no job reaches.
        long rows = steps < 0 || steps == Long.MAX_VALUE ? GeneratedRows.ENDLESS : steps + 1;
        return new Generator.Sequence(field.type(), start, rows);
    }

    private Generator random(Draws draws, Zone zone) {
        DataType type = field.type();
        if (type.isNumeric()) {
            return number(draws);
        }
        if (type == ScalarType.STRING || type == ScalarType.BINARY) {
            int length = (int) options.wholeNumber(key("length"), USUAL_LENGTH, 1, MAX_LENGTH);
            return new Generator.Text(draws, options.flag(key("var-len")) ? 1 : length, length);
        }
        if (type.isDatetime()) {
            return new Generator.Recent(type, draws, options.millis(key("max-past"), 0, 0), zone);
        }
        if (type == ScalarType.BOOLEAN) {
            return new Generator.Truth(draws);
        }
        throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE
                .error("The column %s has the type %s, which datagen does not make.", field.name(), type.sql())
                .hint("Build it in a computed column.");
    }

    private Generator number(Draws draws) {
        DataType type = field.type();
        BigDecimal min = options.number(key("min"), lowest(), lowest(), highest());
        BigDecimal max = options.number(key("max"), highest(), min, highest());
        if (type.layout() == Layout.DOUBLE) {
            return new Generator.Floating(type, draws, min.doubleValue(), max.doubleValue());
        }
        BigInteger low = unscaled("min", min);
        BigInteger high = unscaled("max", max);
        return type instanceof DecimalType decimal && type.layout() == Layout.INT128
                ? new Generator.WideDecimal(decimal, draws, low, high)
                : new Generator.Whole(type, draws, low.longValueExact(), high.longValueExact());
    }

    private BigInteger unscaled(String name, BigDecimal bound) {
        int scale = field.type() instanceof DecimalType decimal ? decimal.scale() : 0;
        if (bound.stripTrailingZeros().scale() > scale) {
            throw options.invalid(
                    key(name), "a value of the type " + field.type().sql());
        }
        return bound.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    }

    private BigDecimal lowest() {
        return field.type().isIntegral()
                ? highest().negate().subtract(BigDecimal.ONE)
                : highest().negate();
    }

    private BigDecimal highest() {
        if (field.type() instanceof DecimalType(int precision, int scale)) {
            return new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
        }
        return switch ((ScalarType) field.type()) {
            case TINYINT -> BigDecimal.valueOf(Byte.MAX_VALUE);
            case SMALLINT -> BigDecimal.valueOf(Short.MAX_VALUE);
            case INT -> BigDecimal.valueOf(Integer.MAX_VALUE);
            case FLOAT -> BigDecimal.valueOf(Float.MAX_VALUE);
            case DOUBLE -> BigDecimal.valueOf(Double.MAX_VALUE);
            default -> BigDecimal.valueOf(Long.MAX_VALUE);
        };
    }

    private static List<String> randomOptions(DataType type) {
        if (type.isNumeric()) {
            return List.of("null-rate", "min", "max");
        }
        if (type.layout() == Layout.BYTES) {
            return List.of("null-rate", "length", "var-len");
        }
        return type.isDatetime() ? List.of("null-rate", "max-past") : List.of("null-rate");
    }

    private static boolean canCount(DataType type) {
        return type.isNumeric() || type == ScalarType.STRING;
    }

    private String key(String name) {
        return key(field, name);
    }

    private static String key(Field field, String name) {
        return "fields." + field.name() + "." + name;
    }
}
