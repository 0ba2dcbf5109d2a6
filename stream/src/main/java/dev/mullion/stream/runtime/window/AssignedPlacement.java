package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** For a program's own assigner, which is asked about each element. */
record AssignedPlacement(WindowAssigner<Object, Window> assigner, Windows windows, Copier copier) implements Placement {
    @Override
    public boolean place(int key, Object element, long timestamp) throws Exception {
        Collection<Window> assigned = assigner.assignWindows(element, timestamp, windows.assignerContext);
        List<Pane> taking = new ArrayList<>(assigned.size());
        for (Window window : assigned) {
            if (!windows.hasClosed(window.maxTimestamp())) {
                Pane pane = windows.findOrOpen(key, window);
                windows.add(pane, assigned.size() == 1 ? element : copier.copy(element), timestamp);
                taking.add(pane);
            }
        }
        // Not earlier, because the key's number goes with its last pane.
        taking.stream().distinct().forEach(windows::dropIfBlank);
        return !taking.isEmpty();
    }
}
