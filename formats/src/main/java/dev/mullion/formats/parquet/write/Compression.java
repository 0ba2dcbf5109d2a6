package dev.mullion.formats.parquet.write;

import com.github.luben.zstd.Zstd;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.formats.NativeCodecs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** How pages are compressed. A codec's library is loaded for its first page. */
public enum Compression {
    NONE(CompressionCodec.UNCOMPRESSED, ""),
    SNAPPY(CompressionCodec.SNAPPY, ".snappy"),
    GZIP(CompressionCodec.GZIP, ".gz"),
    ZSTD(CompressionCodec.ZSTD, ".zstd"),
    LZ4_RAW(CompressionCodec.LZ4_RAW, ".lz4raw");

    private static final int ZSTD_LEVEL = 3;

    final CompressionCodec codec;
    private final String infix;

    Compression(CompressionCodec codec, String infix) {
        this.codec = codec;
        this.infix = infix;
    }

    /** How Spark's names for such files end. */
    public String extension() {
        return infix + ".parquet";
    }

    /** The compressed form of the first {@code length} bytes, which lasts until {@code scratch} is used again. */
    Bytes compress(byte[] page, int length, BytesBuilder scratch) throws IOException {
        NativeCodecs.requireRoom(codec);
        return switch (this) {
            case NONE -> new Bytes(page, 0, length);
            case SNAPPY -> {
                byte[] out = scratch.reserve(Snappy.maxCompressedLength(length));
                yield new Bytes(out, 0, Snappy.compress(page, 0, length, out, 0));
            }
            case ZSTD -> {
                byte[] out = scratch.reserve(Zstd.compressBound(length));
                yield new Bytes(out, 0, (int) Zstd.compressByteArray(out, 0, out.length, page, 0, length, ZSTD_LEVEL));
            }
            case LZ4_RAW -> {
                LZ4Compressor lz4 = LZ4Factory.fastestInstance().fastCompressor();
                byte[] out = scratch.reserve(lz4.maxCompressedLength(length));
                yield new Bytes(out, 0, lz4.compress(page, 0, length, out, 0));
            }
            case GZIP -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                try (OutputStream gzip = new GZIPOutputStream(out, 32 << 10)) {
                    gzip.write(page, 0, length);
                }
                yield new Bytes(out.toByteArray(), 0, out.size());
            }
        };
    }
}
