package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.window.AlignedWindows;
import dev.mullion.stream.window.GlobalWindows;
import dev.mullion.stream.window.MergingWindowAssigner;
import dev.mullion.stream.window.SessionWindows;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;

/** Finds or opens the panes of an element, in the way that suits the assigner. */
interface Placement {
    /** Adds the element to each of its windows that is open, and says whether there was one. */
    boolean place(int key, Object element, long timestamp) throws Exception;

    /** How many of a key's newest panes an element is likely to need. */
    default int depth() {
        return 1;
    }

    static Placement of(WindowAssigner<Object, Window> assigner, Windows windows) {
        WindowAssigner<?, ?> any = assigner;
        return switch (any) {
            case AlignedWindows aligned -> new AlignedPlacement(aligned, windows);
            case SessionWindows<?> sessions -> new SessionPlacement(Elements.cast(sessions), windows);
            case MergingWindowAssigner<?, ?> merging ->
                new MergingPlacement(Elements.cast(merging), windows, new Copier());
            case GlobalWindows global -> new GlobalPlacement(windows);
            default -> new AssignedPlacement(assigner, windows, new Copier());
        };
    }
}
