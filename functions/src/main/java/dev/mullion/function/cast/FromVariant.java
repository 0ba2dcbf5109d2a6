package dev.mullion.function.cast;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.formats.json.VariantJson;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.variant.VariantParts;
import dev.mullion.formats.variant.VariantPath;
import dev.mullion.formats.variant.VariantScalars;
import dev.mullion.formats.variant.Variants;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.Preparer;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Converts VARIANT values to a type, after following the paths in a second argument if there is one. Scalars are sorted
 * by their own types, and each kind goes through the TRY_CAST of that type.
 *
 * @param raises whether a part that does not fit is an error. Otherwise that part alone is NULL.
 */
record FromVariant(DataType type, Zone zone, boolean raises) implements Kernel {
    private static final Condition INVALID_VARIANT_CAST = new Condition("INVALID_VARIANT_CAST", "22023");
    private static final double MAX_SECONDS = Long.MAX_VALUE / 1e6;
    private static final Preparer<VariantPath> PATHS = new Preparer<>(VariantPath::new);

    /** The scalars of one type, and the rows they are in. */
    private static final class Kind {
        final List<Object> values = new ArrayList<>();
        int[] rows = new int[0];

        void add(Object value, int row) {
            rows = Growth.ensure(rows, values.size() + 1);
            rows[values.size()] = row;
            values.add(value);
        }
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        BytesVector variants = (BytesVector) arguments.column(0).flatten();
        Preparer.Column<VariantPath> paths =
                arguments.width() == 1 ? null : PATHS.prepare(arguments.column(1), variants.nulls());
        boolean[] skipped = paths == null ? variants.nulls() : paths.nulls();
        return Variants.checked(() -> {
            List<@Nullable Variant> values = new ArrayList<>(variants.size());
            for (int row = 0; row < variants.size(); row++) {
                if (skipped != null && skipped[row]) {
                    values.add(null);
                } else {
                    values.add(
                            paths == null
                                    ? Variants.get(variants, row)
                                    : paths.get(row).find(variants.get(row)));
                }
            }
            return convert(values, type, failures, BatchLimit.forRows(variants.size()));
        });
    }

    @Override
    public boolean addsNulls() {
        return true;
    }

    private Vector convert(List<@Nullable Variant> values, DataType wanted, Failures failures, LongConsumer limit) {
        return switch (wanted) {
            case StructType struct -> structs(values, struct, failures, limit);
            case ArrayType array -> collections(values, array, array.element(), failures, limit);
            case MapType map -> collections(values, map, map.value(), failures, limit);
            default -> wanted == ScalarType.VARIANT ? Variants.toVector(values) : scalars(values, wanted, failures);
        };
    }

    private Vector structs(List<@Nullable Variant> values, StructType wanted, Failures failures, LongConsumer limit) {
        boolean[] nulls = new boolean[values.size()];
        for (int row = 0; row < nulls.length; row++) {
            nulls[row] = ofKind(values.get(row), Variant.Type.OBJECT, wanted) == null;
        }
        List<Vector> fields = new ArrayList<>();
        for (Field field : wanted.fields()) {
            List<@Nullable Variant> parts = new ArrayList<>(nulls.length);
            for (int row = 0; row < nulls.length; row++) {
                parts.add(nulls[row] ? null : requireNonNull(values.get(row)).getFieldByKey(field.name()));
            }
            fields.add(convert(parts, field.type(), failures, limit));
        }
        return new StructVector(nulls.length, fields, Nulls.ifAny(nulls, nulls.length));
    }

    private Vector collections(
            List<@Nullable Variant> values, DataType wanted, DataType part, Failures failures, LongConsumer limit) {
        Variant.Type kind = wanted instanceof MapType ? Variant.Type.OBJECT : Variant.Type.ARRAY;
        VariantParts parts = new VariantParts(values.size(), chunk -> convert(chunk, part, failures, limit), limit);
        boolean[] nulls = new boolean[values.size()];
        for (int row = 0; row < nulls.length; row++) {
            Variant value = ofKind(values.get(row), kind, wanted);
            nulls[row] = value == null;
            parts.addRow(value);
        }
        Vector converted = parts.values();
        Vector elements = wanted instanceof MapType
                ? new StructVector(converted.size(), List.of(parts.keys(), converted), null)
                : converted;
        return new ArrayVector(nulls.length, elements, parts.offsets(), Nulls.ifAny(nulls, nulls.length));
    }

    /** The value if it is of that kind. */
    private @Nullable Variant ofKind(@Nullable Variant value, Variant.Type kind, DataType wanted) {
        if (value == null || value.getType() == kind) {
            return value;
        }
        refuse(value, wanted);
        return null;
    }

    private Vector scalars(List<@Nullable Variant> values, DataType wanted, Failures failures) {
        Map<DataType, Kind> kinds = new HashMap<>();
        for (int row = 0; row < values.size(); row++) {
            Variant value = values.get(row);
            if (value == null || value.getType() == Variant.Type.NULL) {
                continue;
            }
            boolean isNested = value.getType() == Variant.Type.OBJECT || value.getType() == Variant.Type.ARRAY;
            kinds.computeIfAbsent(
                            isNested ? ScalarType.VARIANT : widened(VariantScalars.typeOf(value)), key -> new Kind())
                    .add(isNested ? value : VariantScalars.valueOf(value), row);
        }
        List<Vector> results = new ArrayList<>(List.of(Values.constant(wanted, null, 1)));
        int[] positions = new int[values.size()];
        int position = 1;
        for (Map.Entry<DataType, Kind> entry : kinds.entrySet()) {
            Kind kind = entry.getValue();
            results.add(cast(kind.values, entry.getKey(), wanted, failures));
            for (int i = 0; i < kind.values.size(); i++) {
                positions[kind.rows[i]] = position++;
            }
        }
        FlatVector result =
                Vectors.concat(results).take(positions, positions.length).flatten();
        for (int row = 0; raises && row < positions.length; row++) {
            if (positions[row] > 0 && result.isNull(row)) {
                refuse(requireNonNull(values.get(row)), wanted);
            }
        }
        return result;
    }

    /** Decimals of one scale are cast together. */
    private static DataType widened(DataType type) {
        if (!(type instanceof DecimalType(int precision, int scale))) {
            return type;
        }
        return new DecimalType(
                precision <= DecimalType.MAX_LONG_PRECISION
                        ? DecimalType.MAX_LONG_PRECISION
                        : DecimalType.MAX_PRECISION,
                scale);
    }

    private Vector cast(List<Object> values, DataType from, DataType wanted, Failures failures) {
        Vector nothing = Values.constant(wanted, null, values.size());
        if (from == ScalarType.VARIANT) {
            return wanted == ScalarType.STRING ? json(values) : nothing;
        }
        Column parameter = Formula.parameter(0, from, true);
        List<@Nullable Object> sources = new ArrayList<>(values);
        if (wanted == ScalarType.TIMESTAMP && from.isNumeric()) {
            // An ordinary cast clamps or wraps seconds that no timestamp holds.
            sources.replaceAll(value ->
                    value instanceof Number seconds && Math.abs(seconds.doubleValue()) > MAX_SECONDS ? null : value);
        }
        return new Conversion(new BindContext(Settings.DEFAULTS, zone, 0), true, OnFailure.NULL)
                .of(parameter, wanted)
                .map(cast -> new Formula(List.of(parameter), cast)
                        .apply(new Batch(values.size(), Values.toVector(from, sources)), failures))
                .orElse(nothing);
    }

    private BytesVector json(List<Object> values) {
        List<@Nullable Variant> variants = new ArrayList<>();
        values.forEach(value -> variants.add((Variant) value));
        return VariantJson.print(Variants.toVector(variants), zone);
    }

    private void refuse(Variant value, DataType wanted) {
        if (raises && value.getType() != Variant.Type.NULL) {
            throw INVALID_VARIANT_CAST
                    .error(
                            "The VARIANT %s cannot be cast to %s.",
                            TextErrors.shown(json(List.of(value)).get(0).toString()), wanted.sql())
                    .hint("try_variant_get and TRY_CAST give NULL instead.");
        }
    }
}
