package dev.mullion.connector.files.commit;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.location.RemotePath;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A file in a remote store that its process writes again and again, so that its age tells whether that is alive. */
final class Lease implements Closeable {
    private static final int RENEWALS_PER_TERM = 6;

    private final RemotePath file;
    private final long termMillis;
    private final CountDownLatch ended = new CountDownLatch(1);

    /** When the last renewal began that the store took in time. */
    private volatile long renewedNanos = System.nanoTime();

    private Lease(RemotePath file) {
        this.file = file;
        termMillis = file.getFileSystem().leaseMillis();
    }

    static Lease take(RemotePath file) throws IOException {
        Lease lease = new Lease(file);
        lease.write();
        Thread.ofPlatform().name("mullion-lease").daemon().start(lease::keep);
        return lease;
    }

    /** The holder gives up after two thirds of the term, which leaves its last request the time to arrive. */
    boolean isHeld() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - renewedNanos) < termMillis * 2 / 3;
    }

    /** Ends the renewals, and leaves the file. */
    synchronized void stop() {
        ended.countDown();
    }

    @Override
    public void close() throws IOException {
        stop();
        Files.deleteIfExists(file);
    }

    private void keep() {
        try {
            while (!ended.await(termMillis / RENEWALS_PER_TERM, TimeUnit.MILLISECONDS)) {
                renew();
            }
        } catch (InterruptedException shuttingDown) {
            stop();
        }
    }

    /** A lease that has lapsed stays so, since another process may have been let in meanwhile. */
    private synchronized void renew() {
        long start = System.nanoTime();
        try {
            if (ended.getCount() > 0) {
                write();
                renewedNanos = isHeld() ? start : renewedNanos;
            }
        } catch (IOException | MullionException failed) {
            // The next renewal may pass. Otherwise the holder learns of it before its next step.
        }
    }

    private void write() throws IOException {
        file.create().stream().close();
    }
}
