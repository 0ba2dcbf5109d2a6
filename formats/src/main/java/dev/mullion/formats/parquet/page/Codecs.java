package dev.mullion.formats.parquet.page;

import com.github.luben.zstd.Zstd;
import dev.mullion.formats.NativeCodecs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Decompresses pages. A codec's library is loaded when its first page is met. */
final class Codecs {
    /** No codec reaches this ratio: Zstandard's best is four bytes for a block of 128 KiB. */
    private static final long MAX_RATIO = 1 << 15;

    private Codecs() {}

    /** The {@code length} bytes that {@code source} stands for, in {@code buffer} unless they are stored as they are. */
    static PageBytes decompress(CompressionCodec codec, PageBytes source, int length, PageBuffer buffer) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return source;
        }
        if (length < 0 || length > MAX_RATIO * source.remaining()) {
            throw ParquetFault.corrupt("a page has an impossible length");
        }
        byte[] target = buffer.reserve(length);
        NativeCodecs.requireRoom(codec);
        if (length > 0 && !fill(codec, source, target, length)) {
            throw ParquetFault.corrupt("a page is not valid " + codec + " data");
        }
        return new PageBytes(target, 0, length);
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
                case LZ4_RAW -> lz4(data, start, size, target, 0, length);
                // Writers disagree on whether this codec has Hadoop's framing.
                case LZ4 -> framedLz4(data, start, size, target, length) || lz4(data, start, size, target, 0, length);
                default -> throw ParquetFault.unsupported(codec + " compression");
            };
        } catch (ParquetFault fault) {
            throw fault;
        } catch (IOException | RuntimeException malformed) {
            return false;
        }
    }

    private static boolean gzip(byte[] data, int start, int size, byte[] target, int length) throws IOException {
        try (InputStream input = new GZIPInputStream(new ByteArrayInputStream(data, start, size), 32 << 10)) {
            return input.readNBytes(target, 0, length) == length && input.read() < 0;
        }
    }

    private static boolean lz4(byte[] data, int start, int size, byte[] target, int offset, int length) {
        return LZ4Factory.fastestInstance().safeDecompressor().decompress(data, start, size, target, offset, length)
                == length;
    }

    /** Blocks that each follow their own and their compressed length, both big-endian. */
    private static boolean framedLz4(byte[] data, int start, int size, byte[] target, int length) {
        ByteBuffer frames = ByteBuffer.wrap(data, start, size);
        int done = 0;
        while (frames.remaining() >= 2 * Integer.BYTES) {
            int blockLength = frames.getInt();
            int blockSize = frames.getInt();
            if (Integer.compareUnsigned(blockLength, length - done) > 0
                    || Integer.compareUnsigned(blockSize, frames.remaining()) > 0
                    || !lz4(data, frames.position(), blockSize, target, done, blockLength)) {
                return false;
            }
            frames.position(frames.position() + blockSize);
            done += blockLength;
        }
        return done == length;
    }
}
