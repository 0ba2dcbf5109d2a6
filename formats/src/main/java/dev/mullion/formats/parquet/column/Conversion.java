package dev.mullion.formats.parquet.column;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.schema.Meaning;
import dev.mullion.formats.parquet.schema.Shape;
import dev.mullion.formats.parquet.schema.StoredType;
import dev.mullion.time.Micros;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;

/** Converts stored values, none of them null, to their own SQL type and then to the table's. */
public final class Conversion {
    private static final int UUID_TEXT_LENGTH = 36;

    private Conversion() {}

    /** The result may take over the arrays of {@code stored}. */
    public static FlatVector apply(Shape.Column column, FlatVector stored) {
        StoredType.Leaf leaf = column.leaf();
        if (column.type() == ScalarType.NULL) {
            return nulls(column.type(), stored.size());
        }
        FlatVector values = switch (leaf.meaning()) {
            case SAME -> narrow(stored, leaf.sqlType());
            case UNSIGNED -> unsigned(stored, leaf.sqlType());
            case DECIMAL -> Decimals.fromStored(stored, (DecimalType) leaf.sqlType());
            case MILLISECONDS -> multiply((LongVector) stored, 1000);
            case NANOSECONDS -> fromNanoseconds((LongVector) stored);
            case HALF_FLOAT -> halfFloats((BytesVector) stored);
            case UUID_BYTES -> uuids((BytesVector) stored);
            case ONLY_NULLS -> nulls(column.type(), stored.size());
        };
        if (leaf.meaning() == Meaning.ONLY_NULLS) {
            return values;
        }
        if (leaf.hybridZone() != null) {
            HybridCalendar.rebase(values, leaf.hybridZone());
        }
        return widen(values, leaf.sqlType(), column.type());
    }

    static LongVector toLongs(FlatVector integers) {
        if (integers instanceof LongVector longs) {
            return longs;
        }
        int[] ints = ((IntVector) integers).values();
        long[] values = new long[integers.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = ints[i];
        }
        return new LongVector(values.length, values, null);
    }

    private static FlatVector nulls(DataType type, int size) {
        return Values.constant(type, null, size).flatten();
    }

    private static FlatVector widen(FlatVector values, DataType from, DataType to) {
        if (to instanceof DecimalType decimal) {
            return Decimals.rescale(values, from instanceof DecimalType source ? source.scale() : 0, decimal);
        }
        if (from.layout() == to.layout()) {
            return values;
        }
        if (to == ScalarType.DOUBLE) {
            return toDoubles((IntVector) values);
        }
        return from == ScalarType.DATE ? multiply(toLongs(values), Micros.PER_DAY) : toLongs(values);
    }

    private static FlatVector toDoubles(IntVector integers) {
        int[] ints = integers.values();
        double[] values = new double[integers.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = ints[i];
        }
        return new DoubleVector(values.length, values, null);
    }

    private static FlatVector narrow(FlatVector stored, DataType type) {
        if (type == ScalarType.TINYINT || type == ScalarType.SMALLINT) {
            int shift = type == ScalarType.TINYINT ? 24 : 16;
            int[] values = ((IntVector) stored).values();
            for (int i = 0; i < stored.size(); i++) {
                values[i] = (values[i] << shift) >> shift;
            }
        }
        return stored;
    }

    private static FlatVector unsigned(FlatVector stored, DataType type) {
        if (type.layout() == Layout.INT) {
            return narrow(stored, type);
        }
        if (stored instanceof LongVector longs) {
            return new Int128Vector(longs.size(), new long[longs.size()], longs.values(), null);
        }
        LongVector widened = toLongs(stored);
        long[] values = widened.values();
        for (int i = 0; i < values.length; i++) {
            values[i] &= 0xFFFF_FFFFL;
        }
        return widened;
    }

    /** Scales milliseconds or days to microseconds. */
    private static FlatVector multiply(LongVector times, long factor) {
        long[] values = times.values();
        long limit = Long.MAX_VALUE / factor;
        for (int i = 0; i < times.size(); i++) {
            if (values[i] > limit || values[i] < -limit) {
                throw new ParquetFault(
                        ReadErrors.FAILED_READ_FILE.sub("NO_HINT"), "a value lies outside the range of timestamps");
            }
            values[i] *= factor;
        }
        return times;
    }

    private static FlatVector fromNanoseconds(LongVector times) {
        long[] values = times.values();
        for (int i = 0; i < times.size(); i++) {
            values[i] = Math.floorDiv(values[i], 1000);
        }
        return times;
    }

    private static FlatVector halfFloats(BytesVector stored) {
        ByteBuffer bits = ByteBuffer.wrap(stored.data()).order(ByteOrder.LITTLE_ENDIAN);
        double[] values = new double[stored.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.float16ToFloat(bits.getShort());
        }
        return new DoubleVector(values.length, values, null);
    }

    private static FlatVector uuids(BytesVector stored) {
        ByteBuffer bits = ByteBuffer.wrap(stored.data());
        BytesBuilder texts = new BytesBuilder(stored.size(), UUID_TEXT_LENGTH * Math.min(stored.size(), 1 << 16));
        for (int i = 0; i < stored.size(); i++) {
            texts.append(new UUID(bits.getLong(), bits.getLong()).toString());
            texts.endRow();
        }
        return texts.build(null);
    }
}
