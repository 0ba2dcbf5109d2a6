package dev.mullion.engine.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.Operator;
import java.util.Arrays;

/** Makes one watermark of those of several channels: the least among the channels that are not idle. */
final class Valve {
    private final long[] watermarks;
    private final boolean[] idle;
    private long current = Operator.NO_WATERMARK;

    Valve(int channels) {
        watermarks = new long[channels];
        idle = new boolean[channels];
        Arrays.fill(watermarks, Operator.NO_WATERMARK);
    }

    long current() {
        return current;
    }

    /** Passes on nothing up to a watermark that an earlier run had reached. */
    void resumeAt(long watermark) {
        current = watermark;
    }

    /** A channel's steps as steps of the joint watermark. Whatever a channel brings ends its idleness. */
    Steps admit(int channel, Steps steps) {
        idle[channel] = false;
        if (steps.isEmpty()) {
            return steps;
        }
        long others = leastExcept(channel);
        watermarks[channel] = Math.max(watermarks[channel], steps.last());
        // Once this channel has ended, idle ones count again.
        long othersAtEnd = steps.last() == Operator.FINAL_WATERMARK ? leastExcept(channel) : others;
        if (steps.values()[0] > current && steps.last() <= othersAtEnd) {
            current = steps.last();
            return steps;
        }
        Steps.Builder rises = new Steps.Builder();
        for (int step = 0; step < steps.count(); step++) {
            long value = Math.min(steps.values()[step], step == steps.count() - 1 ? othersAtEnd : others);
            if (value > current) {
                current = value;
                rises.add(steps.positions()[step], value);
            }
        }
        return rises.build();
    }

    /** Stops waiting for a channel, and gives the rise that this allows. */
    Steps markIdle(int channel) {
        idle[channel] = true;
        long least = leastExcept(channel);
        if (least <= current) {
            return Steps.NONE;
        }
        current = least;
        return Batch.ofWatermark(least).steps();
    }

    /** Takes the end of a channel, and gives the rise that this allows. */
    Steps end(int channel) {
        return admit(channel, Batch.ofWatermark(Operator.FINAL_WATERMARK).steps());
    }

    /** Whether every channel that has not ended is idle. */
    boolean isIdle() {
        boolean anyIdle = false;
        for (int channel = 0; channel < idle.length; channel++) {
            if (!idle[channel] && watermarks[channel] != Operator.FINAL_WATERMARK) {
                return false;
            }
            anyIdle |= idle[channel];
        }
        return anyIdle;
    }

    /** Idle channels count when no other is left open: they may come back, so the stream has not ended. */
    private long leastExcept(int excluded) {
        long active = Operator.FINAL_WATERMARK;
        long resting = Operator.NO_WATERMARK;
        boolean anyResting = false;
        for (int channel = 0; channel < idle.length; channel++) {
            if (idle[channel]) {
                resting = Math.max(resting, watermarks[channel]);
                anyResting = true;
            } else if (channel != excluded) {
                active = Math.min(active, watermarks[channel]);
            }
        }
        boolean excludedIsOpen = !idle[excluded] && watermarks[excluded] != Operator.FINAL_WATERMARK;
        return anyResting && active == Operator.FINAL_WATERMARK && !excludedIsOpen ? resting : active;
    }
}
