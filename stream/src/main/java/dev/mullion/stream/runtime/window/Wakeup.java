package dev.mullion.stream.runtime.window;

/** What a timer is set for: one pane's trigger, or the alarm of several panes. */
sealed interface Wakeup permits Pane, Alarm {}
