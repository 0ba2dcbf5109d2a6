package dev.mullion.cli;

import dev.mullion.RunReport;
import dev.mullion.Session;
import dev.mullion.columns.error.Notices;
import java.time.Duration;

/** Tells on standard error of values and rows that statements lose: when one ends, and late rows also while it runs. */
final class Warnings implements AutoCloseable {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
    private static final Duration AFTER_WARNING = Duration.ofSeconds(10);

    private final Streams streams;
    private final Thread watcher;
    private final Notices.Diversion notices;
    private long lateRowsTold;

    Warnings(Session session, Streams streams) {
        this.streams = streams;
        notices = Notices.divert(streams::note);
        watcher = Thread.ofPlatform().name("mullion-late-rows").daemon().start(() -> watch(session));
    }

    synchronized void ended(RunReport report) {
        lateRowsTold = 0;
        long count = report.unparsedValues();
        if (count > 0) {
            streams.report("Warning: " + (count == 1 ? "1 value" : count + " values")
                    + " could not be read as a date or time and became NULL. For example: "
                    + report.unparsedExample().orElse("")
                    + "\nSET spark.sql.ansi.enabled=true makes this an error.");
        }
        if (report.lateRows() > 0) {
            streams.report(late(report.lateRows()) + ".\nA longer delay in WATERMARK keeps more of them.");
        }
    }

    private void watch(Session session) {
        try {
            while (true) {
                Thread.sleep(tellOfNewLateRows(session) ? AFTER_WARNING : BETWEEN_LOOKS);
            }
        } catch (InterruptedException closed) {
            // The script has ended.
        }
    }

    private synchronized boolean tellOfNewLateRows(Session session) {
        long count = 0;
        for (RunReport running : session.progress()) {
            count += running.lateRows();
        }
        boolean isNews = count > 0 && count != lateRowsTold;
        if (isNews) {
            streams.report(late(count) + " so far.");
        }
        lateRowsTold = count;
        return isNews;
    }

    private static String late(long rows) {
        return "Warning: " + (rows == 1 ? "1 late row was" : rows + " late rows were") + " dropped";
    }

    @Override
    public void close() {
        watcher.interrupt();
        notices.close();
    }
}
