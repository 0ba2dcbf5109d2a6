package dev.mullion.function.general.nested;

import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Literal;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns lists of keys and values into maps, whose keys are distinct and never null. */
public record MapMaker(MapType type, boolean lastWins) implements Serializable {
    private static final Condition NULL_MAP_KEY = new Condition("NULL_MAP_KEY", "2200E");
    private static final Condition DUPLICATED_MAP_KEY = new Condition("DUPLICATED_MAP_KEY", "23505");

    public static MapMaker of(MapType type, Invocation call) {
        if (type.key().holdsMap() || type.key().holdsVariant()) {
            throw DATATYPE_MISMATCH
                    .sub("INVALID_MAP_KEY_TYPE")
                    .error(
                            "The key of a map cannot be or hold a map or a VARIANT, as %s does.",
                            type.key().sql());
        }
        return new MapMaker(type, call.context().settings().lastMapKeyWins());
    }

    /** One map for each of the compact arrays {@code rows}, whose elements line up with the keys and the values. */
    public ArrayVector make(ArrayVector rows, Vector keys, Vector values) {
        FlatVector flat = withoutNegativeZeros(keys.flatten());
        int[] numbers = Duplicates.number(rows, flat, type.key());
        int[] firsts = new int[numbers.length];
        int[] lasts = new int[numbers.length];
        int[] offsets = new int[rows.size() + 1];
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            for (int i = rows.offsets()[row]; i < rows.offsets()[row + 1]; i++) {
                if (flat.isNull(i)) {
                    throw NULL_MAP_KEY.error("The key of a map cannot be NULL.");
                }
                if (numbers[i] == count) {
                    firsts[count++] = i;
                } else if (!lastWins) {
                    throw DUPLICATED_MAP_KEY
                            .error("A map was given the key %s twice.", TextErrors.shown(String.valueOf(show(flat, i))))
                            .hint("To keep the last value, SET " + Settings.MAP_KEY_POLICY + " = LAST_WIN.");
                }
                lasts[numbers[i]] = i;
            }
            offsets[row + 1] = count;
        }
        List<Vector> fields = count == numbers.length
                ? List.of(flat, values)
                : List.of(flat.take(firsts, count), values.take(lasts, count));
        return new ArrayVector(rows.size(), new StructVector(count, fields, null), offsets, rows.nulls());
    }

    private @Nullable String show(FlatVector keys, int position) {
        BindContext utc = new BindContext(Settings.DEFAULTS, Zone.UTC, 0);
        return Casts.text(new Literal(Values.get(keys, position, type.key()), type.key()), utc);
    }

    private static FlatVector withoutNegativeZeros(FlatVector keys) {
        if (!(keys instanceof DoubleVector doubles)) {
            return keys;
        }
        double[] values = new double[keys.size()];
        Arrays.setAll(values, i -> doubles.values()[i] + 0.0);
        return new DoubleVector(values.length, values, keys.nulls());
    }
}
