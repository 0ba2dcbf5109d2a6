package dev.mullion.stream.window;

/** What a trigger wants done with its window: to fire is to emit its result, and to purge is to empty it. */
public enum TriggerResult {
    CONTINUE,
    FIRE_AND_PURGE,
    FIRE,
    PURGE;

    public boolean isFire() {
        return this == FIRE || this == FIRE_AND_PURGE;
    }

    public boolean isPurge() {
        return this == PURGE || this == FIRE_AND_PURGE;
    }
}
