package dev.mullion.connector.files.commit;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Names that no other write has. */
public final class Ids {
    private Ids() {}

    /** A UUID of version 7, which starts with the time, so that later files sort later. */
    public static String next() {
        // SecureRandom is slow to start. The process id sets apart processes whose generators have one seed.
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long high = System.currentTimeMillis() << 16 | 0x7000 | random.nextInt(0x1000);
        long low = random.nextLong() ^ ProcessHandle.current().pid();
        return new UUID(high, (low & (-1L >>> 2)) | Long.MIN_VALUE).toString();
    }
}
