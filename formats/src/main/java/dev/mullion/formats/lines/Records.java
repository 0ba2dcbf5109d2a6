package dev.mullion.formats.lines;

import dev.mullion.columns.error.MullionException;
import dev.mullion.formats.SizeLimit;

/** Walks through the records of a text. What it says of one holds until it moves on. */
public abstract class Records implements AutoCloseable {
    /** The most bytes in a record. */
    public static final SizeLimit MAX_LENGTH = new SizeLimit(128 << 20, 16);

    protected final TextFile file;
    protected final TextWindow window;
    private int start;
    private int end;

    protected Records(TextFile file, long from, SizeLimit limit) {
        this.file = file;
        window = new TextWindow(file, from, from == 0, TextWindow.USUAL_SIZE, limit);
    }

    /** Moves to the next record, if there is one. */
    public abstract boolean next();

    public final byte[] text() {
        return window.text();
    }

    public final int start() {
        return start;
    }

    public final int end() {
        return end;
    }

    /** Where the record starts in the file's text. */
    public final long offset() {
        return window.offsetOf(start);
    }

    /** An error that arose from this record, with the file and the line. */
    public final MullionException placed(MullionException error) {
        return error.within(TextErrors.place(file, offset()));
    }

    @Override
    public final void close() {
        window.close();
    }

    /** Makes the text from the window's position up to {@code recordEnd} the record, and goes on at {@code next}. */
    protected final void take(int recordEnd, int next) {
        start = window.position();
        end = recordEnd;
        window.advanceTo(next);
    }

    /** Shows more of a record that reaches the window's limit. */
    protected final void extend() {
        if (!window.canExtend()) {
            throw window.tooLong();
        }
        window.refill();
    }
}
