package dev.mullion.formats.parquet.page;

import com.github.luben.zstd.Zstd;
import dev.mullion.formats.NativeCodecs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Decompresses pages. A codec's library is loaded when its first page is met. */
final class Codecs {
    private Codecs() {}

    /** The {@code length} bytes that {@code source} stands for, in {@code buffer} unless they are stored as they are. */
    static PageBytes decompress(CompressionCodec codec, PageBytes source, int length, PageBuffer buffer) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return source;
        }
        if (length < 0 || length > maxRatio(codec) * source.remaining()) {
            throw ParquetFault.corrupt("a page has an impossible length");
        }
        byte[] target = buffer.reserve(length);
        NativeCodecs.requireRoom(codec);
        if (length > 0 && !fill(codec, source, target, length)) {
            throw ParquetFault.corrupt("a page is not valid " + codec + " data");
        }
        return new PageBytes(target, 0, length);
    }

    /** The most bytes that one byte can stand for, so that a page of a few bytes cannot ask for much room. */
    private static long maxRatio(CompressionCodec codec) {
        return switch (codec) {
            case SNAPPY -> 22; // Three bytes copy 64.
            case LZ4, LZ4_RAW -> 255;
            case GZIP -> 1032;
            case ZSTD -> 1 << 15; // Four bytes fill a block of 128 KiB.
            default -> throw unsupported(codec);
        };
    }

    private static ParquetFault unsupported(CompressionCodec codec) {
        return ParquetFault.unsupported(codec + " compression");
    }

    private static boolean fill(CompressionCodec codec, PageBytes source, byte[] target, int length) {
        byte[] data = source.data;
        int start = source.position;
        int size = source.remaining();
        try {
            return switch (codec) {
                // Snappy's native code trusts the length inside the data, so that is checked first.
                case SNAPPY ->
                    Snappy.uncompressedLength(data, start, size) == length
                            && Snappy.uncompress(data, start, size, target, 0) == length;
                case ZSTD -> Zstd.decompressByteArray(target, 0, length, data, start, size) == length;
                case GZIP -> gzip(data, start, size, target, length);
                case LZ4_RAW -> lz4(data, start, size, target, 0, length) == length;
                // Writers disagree on whether this codec has Hadoop's framing.
                case LZ4 ->
                    framedLz4(data, start, size, target, length) || lz4(data, start, size, target, 0, length) == length;
                default -> throw unsupported(codec);
            };
        } catch (IOException | RuntimeException malformed) {
            return false;
        }
    }

    private static boolean gzip(byte[] data, int start, int size, byte[] target, int length) throws IOException {
        try (InputStream input = new GZIPInputStream(new ByteArrayInputStream(data, start, size), 32 << 10)) {
            return input.readNBytes(target, 0, length) == length && input.read() < 0;
        }
    }

    /** The length of a block that takes at most {@code room} bytes, or -1 if it is malformed. */
    private static int lz4(byte[] data, int start, int size, byte[] target, int offset, int room) {
        try {
            return LZ4Factory.fastestInstance().safeDecompressor().decompress(data, start, size, target, offset, room);
        } catch (LZ4Exception malformed) {
            return -1;
        }
    }

    /** Each frame is its plain length, and then blocks that each follow their own length. Both are big-endian. */
    private static boolean framedLz4(byte[] data, int start, int size, byte[] target, int length) {
        ByteBuffer frames = ByteBuffer.wrap(data, start, size);
        int done = 0;
        int leftInFrame = 0;
        while (done < length && frames.remaining() > Integer.BYTES) {
            int number = frames.getInt();
            if (Integer.compareUnsigned(number, leftInFrame == 0 ? length - done : frames.remaining()) > 0) {
                return false;
            }
            if (leftInFrame == 0) {
                leftInFrame = number;
                continue;
            }
            int plain = lz4(data, frames.position(), number, target, done, leftInFrame);
            if (plain < 0) {
                return false;
            }
            frames.position(frames.position() + number);
            done += plain;
            leftInFrame -= plain;
        }
        return done == length;
    }
}
