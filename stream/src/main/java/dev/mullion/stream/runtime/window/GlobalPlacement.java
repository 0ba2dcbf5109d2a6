package dev.mullion.stream.runtime.window;

import dev.mullion.stream.window.GlobalWindow;

/** For the global window, of which a key has one pane or none. */
record GlobalPlacement(Windows windows) implements Placement {
    @Override
    public boolean place(int key, Object element, long timestamp) throws Exception {
        Pane pane = windows.panes.below(key, null);
        if (pane == null) {
            pane = windows.open(Pane.of(key, GlobalWindow.get()), null);
        }
        windows.add(pane, element, timestamp);
        windows.dropIfBlank(pane);
        return true;
    }
}
