package dev.mullion.formats;

import dev.mullion.columns.error.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.CompressionCodec;

/**
 * Snappy and Zstandard unpack a library into the temporary folder on first use. If that fails, their classes stay broken
 * until the process ends, so they are not touched while the folder is full.
 */
public final class NativeCodecs {
    private static final int LIBRARY_BYTES = 1100 << 10;
    private static final Set<CompressionCodec> UNUSED = ConcurrentHashMap.newKeySet();

    static {
        UNUSED.addAll(Set.of(CompressionCodec.SNAPPY, CompressionCodec.ZSTD));
    }

    private NativeCodecs() {}

    public static void requireRoom(CompressionCodec codec) {
        if (UNUSED.contains(codec)) {
            tryRoom(codec);
        }
    }

    private static synchronized void tryRoom(CompressionCodec codec) {
        String ownSetting = codec == CompressionCodec.SNAPPY ? "org.xerial.snappy.tempdir" : "ZstdTempFolder";
        Path folder = Path.of(System.getProperty(ownSetting, System.getProperty("java.io.tmpdir")));
        if (UNUSED.contains(codec) && Files.isWritable(folder)) {
            Path trial = folder.resolve("mullion-" + UUID.randomUUID());
            try {
                Files.write(
                        trial,
                        new byte[LIBRARY_BYTES],
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.DELETE_ON_CLOSE);
            } catch (IOException e) {
                Parallel.checkNotStopped();
                throw new Condition("CODEC_NOT_LOADED", "53100")
                        .error("The library for %s cannot be unpacked into %s: %s", codec, folder, e.getMessage())
                        .hint("Make room there, or name another folder with -Djava.io.tmpdir.")
                        .causedBy(e);
            }
        }
        UNUSED.remove(codec);
    }
}
