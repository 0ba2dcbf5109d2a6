package dev.mullion.stream.runtime.window;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.OutputBuffer;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.window.CountTrigger;
import dev.mullion.stream.window.EventTimeTrigger;
import dev.mullion.stream.window.MergingWindowAssigner;
import dev.mullion.stream.window.ProcessingTimeTrigger;
import dev.mullion.stream.window.PurgingTrigger;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.TriggerResult;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The life of panes: they open, take elements, merge, fire as their trigger says, and close. */
final class Windows {
    final Panes panes = new Panes();
    final PaneTimers timers;
    final PaneStates states;
    final Contents contents;
    final WindowAssigner.WindowAssignerContext assignerContext;

    private final PaneContext context;
    private final OutputBuffer<Object> out;
    private final Trigger<Object, Window> trigger;
    private final Firing firing;
    private final Contents.Reader function;
    private final boolean canMerge;
    private final boolean usesKeyState;
    private final Copier copier = new Copier();

    /** Whether the trigger is the default, which has nothing to say about a window before its end. */
    private final boolean firesAtEnd;

    /** Whether the trigger might keep an element, which a reduce must then not change. */
    private final boolean triggerSeesElements;

    Windows(WindowSpec spec, StepContext step, ElementOperator<Object> operator, OutputBuffer<Object> out) {
        this.out = out;
        boolean isEventTime = spec.assigner().isEventTime();
        canMerge = spec.assigner() instanceof MergingWindowAssigner;
        timers = new PaneTimers(isEventTime, spec.lateness());
        states = new PaneStates(step.runner().clock(), panes);
        context = new PaneContext(operator, out, panes, timers, states, canMerge);
        assignerContext = context;
        trigger = step.own(spec.trigger());
        firesAtEnd = (isEventTime ? EventTimeTrigger.class : ProcessingTimeTrigger.class).isInstance(trigger);
        triggerSeesElements = !isBlind(trigger);
        Contents declared = spec.contents().create(step);
        contents = spec.evictor() == null ? declared : new Evicting(step.own(spec.evictor()), context, declared);
        firing = spec.firing().create(step, context);
        usesKeyState = firing.mayUseState();
        function = values -> firing.fire(values, out);
    }

    private static boolean isBlind(Trigger<?, ?> trigger) {
        return trigger instanceof PurgingTrigger<?, ?> purging
                ? isBlind(purging.getNestedTrigger())
                : trigger instanceof CountTrigger
                        || trigger instanceof EventTimeTrigger
                        || trigger instanceof ProcessingTimeTrigger;
    }

    /** The time by which an element is assigned. */
    long timeOf(long timestamp) {
        return timers.domain == TimeDomain.EVENT_TIME ? timestamp : context.getCurrentProcessingTime();
    }

    boolean hasClosed(long last) {
        return timers.hasClosed(last, context.getCurrentWatermark());
    }

    /** Whether the trigger need not be told about the pane's elements, or that it grows. */
    boolean onlyAwaitsEnd(Pane pane) {
        return firesAtEnd && !timers.hasEnded(pane.last, context.getCurrentWatermark());
    }

    Pane open(Pane pane, @Nullable Pane above) {
        panes.add(pane, above);
        timers.start(pane, context.getCurrentWatermark());
        return pane;
    }

    Pane findOrOpen(int key, Window window) {
        long last = window.maxTimestamp();
        Pane above = panes.above(key, last, null);
        for (Pane pane = panes.below(key, above); pane != null && pane.last == last; pane = pane.older) {
            if (pane.window().equals(window)) {
                return pane;
            }
        }
        return open(Pane.of(key, window), above);
    }

    /** Adds an element, and says whether that very object became the pane's contents. */
    @CanIgnoreReturnValue
    boolean add(Pane pane, Object element, long timestamp) throws Exception {
        Object held = contents.add(pane.contents, triggerSeesElements ? copier.copy(element) : element, timestamp);
        if (held != pane.contents) { // An accumulator that changes in place leaves the collector no card to scan.
            pane.contents = held;
        }
        if (!onlyAwaitsEnd(pane)) {
            obey(trigger.onElement(element, timestamp, pane.window(), context.at(pane)), pane);
        }
        return held == element;
    }

    /** Replaces {@code parts}, given oldest first, with a new pane. */
    @CanIgnoreReturnValue
    Pane merge(List<Pane> parts, Pane merged) throws Exception {
        open(merged, panes.above(merged.key, merged.last, null));
        for (Pane part : parts) {
            merged.counter += part.counter;
            if (part.contents != null) {
                merged.contents =
                        merged.contents == null ? part.contents : contents.merge(merged.contents, part.contents);
            }
        }
        Window window = merged.window();
        context.setParts(parts);
        trigger.onMerge(window, context.at(merged));
        context.setParts(List.of());
        for (Pane part : parts) {
            if (!part.window().equals(window)) {
                trigger.clear(part.window(), context.at(part));
                states.clear(part);
            }
            drop(part);
        }
        states.release();
        return merged;
    }

    /** Frees a window that never closes, such as a count window that has just been purged. */
    void dropIfBlank(Pane pane) {
        if (!canMerge && pane.isBlank()) {
            drop(pane);
        }
    }

    /** Deals with the first timer of a domain. With {@code isLastCall} the trigger can set no further clock timer. */
    void fireTimer(TimeDomain domain, boolean isLastCall) throws Exception {
        TimerQueue.Timer<Wakeup> timer = timers.queue(domain).poll();
        context.refuseClockTimers(isLastCall);
        switch (timer.target()) {
            case Alarm alarm -> {
                @Nullable Pane[] due = alarm.goOff();
                panes.lookAhead.forFirings(due);
                for (Pane pane : due) {
                    if (pane != null) {
                        onAlarm(pane, alarm.time);
                    }
                }
            }
            case Pane pane -> {
                pane.timers(domain).remove(timer.time());
                tellTrigger(pane, domain, timer.time());
                dropIfBlank(pane);
            }
        }
        context.refuseClockTimers(false);
    }

    private void onAlarm(Pane pane, long time) throws Exception {
        long closing = timers.closingTime(pane.last);
        if (time < pane.last) {
            timers.setAlarm(pane, pane.last);
        } else if (time < closing) {
            timers.setAlarm(pane, closing);
            if (firesAtEnd || pane.wakesAtEnd) {
                pane.wakesAtEnd = false;
                tellTrigger(pane, timers.domain, time);
            }
        } else {
            tellTrigger(pane, timers.domain, time);
            trigger.clear(pane.window(), context);
            enterFunction(pane);
            firing.clear();
            leaveFunction();
            states.clear(pane);
            drop(pane);
        }
    }

    private void tellTrigger(Pane pane, TimeDomain domain, long time) throws Exception {
        obey(
                domain == TimeDomain.EVENT_TIME
                        ? trigger.onEventTime(time, pane.window(), context.at(pane))
                        : trigger.onProcessingTime(time, pane.window(), context.at(pane)),
                pane);
    }

    private void obey(TriggerResult result, Pane pane) throws Exception {
        if (result.isFire() && pane.contents != null) {
            enterFunction(pane);
            pane.contents = contents.fire(pane.contents, pane.window(), function);
            leaveFunction();
        }
        if (result.isPurge()) {
            pane.contents = null;
        }
        states.release();
    }

    private void enterFunction(Pane pane) {
        out.setTimestamp(pane.last);
        if (usesKeyState) {
            states.ofKeys.select(panes.key(pane.key), panes.hash(pane.key));
        }
    }

    private void leaveFunction() {
        if (usesKeyState) {
            states.ofKeys.release();
        }
    }

    private void drop(Pane pane) {
        timers.cancelAll(pane);
        panes.remove(pane);
    }
}
