package dev.mullion.connector.files.location;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.formats.InputFile;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of a file where each request takes long, whatever its size. Ranges that are expected are fetched at the
 * same time: small neighbours by one request, and a long one a block ahead of its reader.
 */
final class RangeReader implements InputFile.Reader {
    private static final int BLOCK = 4 << 20;

    /** Fetching so many bytes for nothing is quicker than another request. */
    private static final int GAP = 128 << 10;

    private static final ExecutorService FETCHERS = fetchers();

    /** Gives each request a reader of its own. */
    interface Opener {
        InputFile.Reader open() throws IOException;
    }

    private final Opener file;
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();

    /** Blocks of one long range know their neighbours. */
    private final class Block {
        final long start;
        long end;

        @Nullable
        Block previous;

        @Nullable
        Block next;

        @Nullable
        Future<byte[]> bytes;

        Block(long start, long end) {
            this.start = start;
            this.end = end;
        }

        @CanIgnoreReturnValue
        Future<byte[]> fetch() {
            if (bytes == null) {
                bytes = FETCHERS.submit(() -> {
                    byte[] fetched = new byte[(int) (end - start)];
                    request(start, fetched, 0, fetched.length);
                    return fetched;
                });
            }
            return bytes;
        }

        void drop() {
            if (bytes != null) {
                bytes.cancel(false);
                bytes = null;
            }
        }
    }

    RangeReader(Opener file) {
        this.file = file;
    }

    @Override
    public void expect(List<InputFile.Range> ranges) {
        close();
        Block shared = null;
        for (InputFile.Range range : ranges.stream()
                .sorted(Comparator.comparingLong(InputFile.Range::start))
                .toList()) {
            if (range.end() - range.start() > BLOCK) {
                addLong(range);
                shared = null;
            } else if (shared != null && range.start() - shared.end <= GAP && range.end() - shared.start <= BLOCK) {
                shared.end = Math.max(shared.end, range.end());
            } else {
                shared = new Block(range.start(), range.end());
                blocks.put(shared.start, shared);
            }
        }
        blocks.values().stream().filter(block -> block.previous == null).forEach(Block::fetch);
    }

    @Override
    public void readFully(long position, byte[] target, int offset, int length) throws IOException {
        for (int done = 0, count; done < length; done += count) {
            Map.Entry<Long, Block> found = blocks.floorEntry(position + done);
            if (found == null || found.getValue().end <= position + done) {
                request(position + done, target, offset + done, length - done);
                return;
            }
            Block block = found.getValue();
            Future<byte[]> bytes = block.fetch();
            if (block.next != null) {
                block.next.fetch();
            }
            // The next read may start a little before this one's end, but never before its start.
            for (Block passed = block.previous; done == 0 && passed != null; passed = passed.previous) {
                passed.drop();
            }
            count = (int) Math.min(length - done, block.end - position - done);
            System.arraycopy(await(bytes), (int) (position + done - block.start), target, offset + done, count);
        }
    }

    @Override
    public void close() {
        blocks.values().forEach(Block::drop);
        blocks.clear();
    }

    private void addLong(InputFile.Range range) {
        Block previous = null;
        for (long start = range.start(); start < range.end(); start += BLOCK) {
            Block block = new Block(start, Math.min(start + BLOCK, range.end()));
            block.previous = previous;
            if (previous != null) {
                previous.next = block;
            }
            blocks.put(start, block);
            previous = block;
        }
    }

    private void request(long position, byte[] target, int offset, int length) throws IOException {
        try (InputFile.Reader reader = file.open()) {
            reader.readFully(position, target, offset, length);
        }
    }

    private static byte[] await(Future<byte[]> bytes) throws IOException {
        try {
            return bytes.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failed) {
            switch (failed.getCause()) {
                case IOException cause -> throw cause;
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw new IllegalStateException(failed);
            }
        }
    }

    private static ExecutorService fetchers() {
        int threads = Math.max(32, 4 * Runtime.getRuntime().availableProcessors());
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name("mullion-fetch").daemon().factory());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
