package dev.mullion.engine;

import dev.mullion.engine.Visits.Outcome;
import dev.mullion.engine.Visits.Visit;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The rules of time windows, applied to one row at a time, with a list of rows for each window.
 *
 * @param tick how far a window's last instant is before its end
 */
record WindowModel(Visits visits, long tick) {
    record Bounds(long start, long end) {}

    record Window(String k, long start, long end, List<Visit> rows) {}

    record Windows(List<Window> all, long late) {
        Outcome each(Function<Window, String> results) {
            return new Outcome(
                    all.stream()
                            .map(window -> head(window) + results.apply(window))
                            .toList(),
                    late);
        }

        Outcome eachRow() {
            return new Outcome(
                    all.stream()
                            .flatMap(window -> window.rows().stream().map(row -> head(window) + row.id()))
                            .toList(),
                    late);
        }

        private static String head(Window window) {
            return window.k() + " " + window.start() + " " + window.end() + " ";
        }
    }

    static LongFunction<List<Bounds>> sliding(long size, long slide, long offset) {
        return time -> LongStream.iterate(
                        time - Math.floorMod(time - offset, slide),
                        start -> start + size > time,
                        start -> start - slide)
                .mapToObj(start -> new Bounds(start, start + size))
                .toList();
    }

    static LongFunction<List<Bounds>> cumulating(long size, long step, long offset) {
        return time -> {
            long start = time - Math.floorMod(time - offset, size);
            return LongStream.iterate(start + size, end -> end > time, end -> end - step)
                    .mapToObj(end -> new Bounds(start, end))
                    .toList();
        };
    }

    Windows aligned(LongFunction<List<Bounds>> assign) {
        Map<Window, List<Visit>> windows = new HashMap<>();
        long late = 0;
        long watermark = Long.MIN_VALUE;
        for (Visit row : timedRows()) {
            List<Bounds> own = assign.apply(local(row.ts()));
            boolean counted = false;
            for (Bounds bounds : own) {
                if (!isClosed(bounds.end(), watermark)) {
                    windows.computeIfAbsent(
                                    new Window(row.k(), bounds.start(), bounds.end(), List.of()),
                                    key -> new ArrayList<>())
                            .add(row);
                    counted = true;
                }
            }
            late += counted || own.isEmpty() ? 0 : 1;
            watermark = after(row, watermark);
        }
        List<Window> all = new ArrayList<>();
        windows.forEach((key, rows) -> all.add(new Window(key.k(), key.start(), key.end(), rows)));
        return new Windows(all, late);
    }

    Windows sessions(ToLongFunction<Visit> gap) {
        List<Window> all = new ArrayList<>();
        List<Window> open = new ArrayList<>();
        long late = 0;
        long watermark = Long.MIN_VALUE;
        for (Visit row : timedRows()) {
            long start = local(row.ts());
            long end = start + gap.applyAsLong(row);
            if (end > start) {
                List<Window> touched = open.stream()
                        .filter(other ->
                                Objects.equals(other.k(), row.k()) && other.start() <= end && start <= other.end())
                        .sorted(Comparator.comparingLong(Window::start))
                        .toList();
                Window merged = merge(touched, new Window(row.k(), start, end, List.of(row)));
                if (isClosed(merged.end(), watermark)) {
                    late++;
                } else {
                    open.removeAll(touched);
                    open.add(merged);
                }
            }
            long reached = after(row, watermark);
            open.stream().filter(session -> isClosed(session.end(), reached)).forEach(all::add);
            open.removeIf(session -> isClosed(session.end(), reached));
            watermark = reached;
        }
        all.addAll(open);
        return new Windows(all, late);
    }

    private static Window merge(List<Window> touched, Window own) {
        List<Window> parts = Stream.concat(touched.stream(), Stream.of(own)).toList();
        return new Window(
                own.k(),
                parts.stream().mapToLong(Window::start).min().orElseThrow(),
                parts.stream().mapToLong(Window::end).max().orElseThrow(),
                parts.stream().flatMap(part -> part.rows().stream()).toList());
    }

    private List<Visit> timedRows() {
        return visits.rows().stream().filter(row -> row.ts() != null).toList();
    }

    private long after(Visit row, long watermark) {
        return visits.delay() == null ? watermark : Math.max(watermark, row.ts() - visits.delay());
    }

    /** Whether the wall clock will never again show a time before {@code end}. */
    private boolean isClosed(long end, long watermark) {
        if (watermark == Long.MIN_VALUE) {
            return false;
        }
        long earliest = local(watermark) + tick;
        ZoneOffsetTransition change = rules().nextTransition(instant(watermark));
        if (change != null) {
            earliest = Math.min(earliest, local(change.toEpochSecond() * Visits.SECOND));
        }
        return earliest >= end;
    }

    private long local(long time) {
        return time + rules().getOffset(instant(time)).getTotalSeconds() * Visits.SECOND;
    }

    private ZoneRules rules() {
        return ZoneId.of(visits.zone() == null ? "UTC" : visits.zone()).getRules();
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
