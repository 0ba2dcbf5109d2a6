package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.window.AlignedWindows;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.Window;
import java.util.Arrays;

/** For windows that depend on the time alone. Those of recent times are kept, and one walk finds all their panes. */
final class AlignedPlacement implements Placement {
    /** Enough for the slices that disorder usually spans. */
    private static final int KEPT = 8;

    /** The windows, latest first, of all times from {@code from} up to {@code to}. */
    private record Slice(long from, long to, Window[] windows, long[] lasts) {}

    private final AlignedWindows assigner;
    private final Windows windows;
    private final Slice[] recent = new Slice[KEPT];
    private final Copier copier = new Copier();

    AlignedPlacement(AlignedWindows assigner, Windows windows) {
        this.assigner = assigner;
        this.windows = windows;
        Arrays.fill(recent, new Slice(0, 0, new Window[0], new long[0]));
    }

    @Override
    public boolean place(int key, Object element, long timestamp) throws Exception {
        Slice slice = sliceAt(windows.timeOf(timestamp));
        long[] lasts = slice.lasts;
        Pane pane = null;
        Object spare = null;
        for (int i = 0; i < lasts.length && !windows.hasClosed(lasts[i]); i++) {
            Pane above = windows.panes.above(key, lasts[i], pane);
            pane = windows.panes.below(key, above);
            if (pane == null || pane.last != lasts[i]) {
                pane = windows.open(Pane.of(key, slice.windows[i]), above);
            }
            // A reduce may change the element that it keeps, so no two windows keep the same object.
            Object given = i == lasts.length - 1 ? element : spare != null ? spare : copier.copy(element);
            spare = windows.add(pane, given, timestamp) ? null : given;
        }
        return pane != null;
    }

    @Override
    public int depth() {
        return recent[0].lasts.length;
    }

    private Slice sliceAt(long time) {
        for (Slice slice : recent) {
            if (time >= slice.from && time < slice.to) {
                return slice;
            }
        }
        TimeWindow bounds = assigner.sliceAt(time);
        Window[] assigned = assigner.windowsAt(time).toArray(new Window[0]);
        long[] lasts = new long[assigned.length];
        Arrays.setAll(lasts, i -> assigned[i].maxTimestamp());
        System.arraycopy(recent, 0, recent, 1, KEPT - 1);
        recent[0] = new Slice(bounds.getStart(), bounds.getEnd(), assigned, lasts);
        return recent[0];
    }
}
