package dev.mullion.formats.parquet.column;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Decodes and widens the unscaled values of decimals. */
final class Decimals {
    private Decimals() {}

    static FlatVector fromStored(FlatVector stored, DecimalType type) {
        if (!(stored instanceof BytesVector bytes)) {
            return rescale(stored, type.scale(), type);
        }
        Int128Vector wide = fromBigEndian(bytes);
        if (type.layout() == Layout.INT128) {
            return wide;
        }
        for (int i = 0; i < wide.size(); i++) {
            if (wide.highs()[i] != wide.lows()[i] >> 63) {
                throw tooLong();
            }
        }
        return new LongVector(wide.size(), wide.lows(), null);
    }

    /** Converts integers or decimals of the given scale to a type that holds them all. */
    static FlatVector rescale(FlatVector values, int scale, DecimalType to) {
        int shift = to.scale() - scale;
        if (to.layout() == Layout.LONG) {
            LongVector longs = Conversion.toLongs(values);
            long factor = Math.round(Math.pow(10, shift)); // Exact, since doubles hold the powers up to 10^22.
            for (int i = 0; shift > 0 && i < longs.size(); i++) {
                longs.values()[i] *= factor;
            }
            return longs;
        }
        Int128Vector wide = values instanceof Int128Vector already ? already : toWide(Conversion.toLongs(values));
        if (shift > 0) {
            multiply(wide, Int128.of(BigInteger.TEN.pow(shift)));
        }
        return wide;
    }

    private static Int128Vector toWide(LongVector longs) {
        long[] highs = new long[longs.size()];
        for (int i = 0; i < highs.length; i++) {
            highs[i] = longs.values()[i] >> 63;
        }
        return new Int128Vector(highs.length, highs, longs.values(), null);
    }

    private static void multiply(Int128Vector values, Int128 factor) {
        long[] highs = values.highs();
        long[] lows = values.lows();
        for (int i = 0; i < values.size(); i++) {
            highs[i] = highs[i] * factor.low()
                    + lows[i] * factor.high()
                    + Math.unsignedMultiplyHigh(lows[i], factor.low());
            lows[i] *= factor.low();
        }
    }

    private static Int128Vector fromBigEndian(BytesVector stored) {
        byte[] data = stored.data();
        ByteBuffer words = ByteBuffer.wrap(data);
        int[] offsets = stored.offsets();
        long[] highs = new long[stored.size()];
        long[] lows = new long[stored.size()];
        for (int i = 0; i < lows.length; i++) {
            int start = offsets[i];
            int end = offsets[i + 1];
            if (start == end) {
                throw ParquetFault.corrupt("a decimal has no bytes");
            }
            if (end - start <= Long.BYTES) {
                lows[i] = signed(data, start, end);
                highs[i] = lows[i] >> 63;
            } else {
                lows[i] = words.getLong(end - Long.BYTES);
                highs[i] = signed(data, start, end - Long.BYTES);
            }
        }
        return new Int128Vector(lows.length, highs, lows, null);
    }

    /** Bytes before the last eight may only repeat the sign. */
    private static long signed(byte[] data, int start, int end) {
        long value = data[start];
        for (int i = start + 1; i < end; i++) {
            if (value >> 55 != value >> 63) {
                throw tooLong();
            }
            value = (value << 8) | (data[i] & 0xFF);
        }
        return value;
    }

    private static ParquetFault tooLong() {
        return ParquetFault.corrupt("a decimal has more digits than its type");
    }
}
