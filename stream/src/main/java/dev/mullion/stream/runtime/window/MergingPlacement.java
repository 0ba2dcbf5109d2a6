package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.window.MergingWindowAssigner;
import dev.mullion.stream.window.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** For a program's own merging assigner, which is shown all of the key's windows for each element. */
record MergingPlacement(MergingWindowAssigner<Object, Window> assigner, Windows windows, Copier copier)
        implements Placement {
    private record Merge(List<Window> parts, Window result) {}

    @Override
    public boolean place(int key, Object element, long timestamp) throws Exception {
        Collection<Window> assigned = assigner.assignWindows(element, timestamp, windows.assignerContext);
        boolean isTaken = false;
        for (Window window : assigned) {
            Window merged = mergeIn(key, window);
            if (!windows.hasClosed(merged.maxTimestamp())) {
                Pane pane = windows.findOrOpen(key, merged);
                windows.add(pane, assigned.size() == 1 ? element : copier.copy(element), timestamp);
                isTaken = true;
            }
        }
        return isTaken;
    }

    /** Carries out the merges that the assigner asks for, and gives the window that {@code added} has become. */
    private Window mergeIn(int key, Window added) throws Exception {
        Map<Window, Pane> open = new LinkedHashMap<>();
        windows.panes.of(key).forEach(pane -> open.put(pane.window(), pane));
        List<Window> all = new ArrayList<>(open.keySet());
        if (!open.containsKey(added)) {
            all.add(added);
        }
        List<Merge> merges = new ArrayList<>();
        assigner.mergeWindows(all, (parts, result) -> merges.add(new Merge(List.copyOf(parts), result)));
        Window outcome = added;
        for (Merge merge : merges) {
            outcome = merge.parts.contains(added) ? merge.result : outcome;
            List<Pane> parts = Stream.concat(merge.parts.stream(), Stream.of(merge.result))
                    .map(open::remove)
                    .filter(Objects::nonNull)
                    .sorted(Comparator.comparingLong(pane -> pane.last))
                    .toList();
            if (parts.size() > 1
                    || (parts.size() == 1 && !parts.getFirst().window().equals(merge.result))) {
                if (windows.hasClosed(merge.result.maxTimestamp())) {
                    throw new IllegalStateException(
                            "Open windows cannot be merged into " + merge.result + ", which the watermark has closed.");
                }
                windows.merge(parts, Pane.of(key, merge.result));
            }
        }
        return outcome;
    }
}
