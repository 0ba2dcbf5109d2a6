package dev.mullion.cli.shell;

import dev.mullion.engine.watch.Figures;
import dev.mullion.engine.watch.WatchedJob;
import dev.mullion.engine.watch.Watchers;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Shows on a terminal's last line how far a long job is. All other output passes through {@link #around}, so that the bar
 * makes way for it.
 */
public final class ProgressBar implements AutoCloseable {
    private static final Duration BETWEEN_DRAWINGS = Duration.ofMillis(200);
    private static final Duration QUIET_START = Duration.ofSeconds(1);
    private static final int CELLS = 24;
    private static final String ERASE = "\r\033[K";

    /** A line that wrapped on a narrow terminal could not be erased. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private final PrintStream terminal;
    private final Watchers.Watch watch;
    private final Thread painter;
    private final List<WatchedJob> jobs = new ArrayList<>();
    private boolean isShown;
    private boolean isInsideLine;
    private boolean hasWritten;

    public ProgressBar(PrintStream terminal) {
        this.terminal = terminal;
        watch = Watchers.add(this::add);
        painter = Thread.ofPlatform().name("mullion-progress").daemon().start(this::keepDrawing);
    }

    /** The stream, which erases the bar before it writes. */
    public OutputStream around(OutputStream output) {
        return new FilterOutputStream(output) {
            @Override
            public void write(int next) throws IOException {
                write(new byte[] {(byte) next}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                synchronized (ProgressBar.this) {
                    erase();
                    hasWritten = true;
                    isInsideLine = length == 0 ? isInsideLine : bytes[from + length - 1] != '\n';
                    out.write(bytes, from, length);
                }
            }
        };
    }

    /** It stays away until it finds a job that is still running. */
    public synchronized void erase() {
        if (isShown) {
            terminal.print(ERASE);
            terminal.flush();
            isShown = false;
        }
    }

    private synchronized void add(WatchedJob job) {
        jobs.add(job);
    }

    private void keepDrawing() {
        try {
            while (true) {
                Thread.sleep(BETWEEN_DRAWINGS);
                draw();
            }
        } catch (InterruptedException closed) {
            // The command has ended.
        }
    }

    /** Rows that keep coming are sign enough of progress. */
    private synchronized void draw() {
        jobs.removeIf(job -> job.state() != WatchedJob.State.RUNNING);
        if (jobs.isEmpty() || jobs.getFirst().elapsed().compareTo(QUIET_START) < 0 || isInsideLine || hasWritten) {
            erase();
        } else {
            terminal.print(ERASE + WRAP_OFF + text(jobs.getFirst()) + WRAP_ON);
            terminal.flush();
            isShown = true;
        }
        hasWritten = false;
    }

    private static String text(WatchedJob job) {
        String time = Figures.time(job.elapsed());
        if (job.isOnCluster()) {
            return "Running on the cluster, " + time;
        }
        String rows = Figures.count(job.rowsRead()) + " rows read, " + time;
        return job.isStream() ? rows : stage(job) + rows;
    }

    /** A step learns its parts when the exchanges before it are full. Of those at work, the one cut finest tells most. */
    private static String stage(WatchedJob job) {
        return job.steps().stream()
                .filter(step -> step.meter().finishedParts().sum()
                        < step.meter().parts().sum())
                .max(Comparator.comparingLong(step -> step.meter().parts().sum()))
                .map(step -> {
                    long percent = 100
                            * step.meter().finishedParts().sum()
                            / step.meter().parts().sum();
                    int full = (int) (CELLS * percent / 100);
                    return step.kind() + " [" + "#".repeat(full) + ".".repeat(CELLS - full) + "] " + percent + "%, ";
                })
                .orElse("");
    }

    @Override
    public synchronized void close() {
        watch.close();
        painter.interrupt();
        jobs.clear();
        erase();
    }
}
