package dev.mullion.engine.source;

import java.io.Serializable;

/** Rows that arrive over time. Unless it names splits, its rows have one order and one watermark. */
public interface StreamSource extends Serializable {
    /**
     * Gives the rows to {@code output}, on a thread of its own, and returns at their end if they have one. When the job
     * stops, the thread is interrupted and whatever this then throws is ignored.
     */
    void run(SourceOutput output) throws InterruptedException;
}
