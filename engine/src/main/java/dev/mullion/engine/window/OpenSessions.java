package dev.mullion.engine.window;

import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.state.Deadlines;
import dev.mullion.function.kernel.Merges;
import dev.mullion.planner.plan.WindowClock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The bounds of each key's sessions, which grow and merge as rows come. Keys and sessions are numbers. A session that a
 * row's watermark has closed takes no more rows, although it is only taken out later.
 */
final class OpenSessions {
    /** In place of a session, for a row that is late. */
    static final int LATE = -1;

    /** The session of a key that has none. It is always gone. */
    private static final int NONE = 0;

    /** The end of a session that was taken out or merged into another. */
    private static final long GONE = Long.MIN_VALUE;

    private final WindowClock clock;
    private final Merges merges;
    private final Deadlines deadlines = new Deadlines();

    private long[] starts = {0};
    private long[] ends = {GONE};
    private int[] keys = {0};
    private int size = NONE + 1;
    private int gone;

    private int[] latestOfKey = new int[0];

    /** The other sessions by their start, for the few keys that have had two open at once. Some may be closed. */
    private final Map<Integer, TreeMap<Long, Integer>> earlierOfKey = new HashMap<>();

    /** When a row joins sessions, each later one is listed in {@code merges} to go into the first. */
    OpenSessions(WindowClock clock, Merges merges) {
        this.clock = clock;
        this.merges = merges;
    }

    /** The numbers of all sessions are below this. */
    int size() {
        return size;
    }

    int gone() {
        return gone;
    }

    void makeRoom(int keyCount, int moreRows) {
        latestOfKey = Growth.ensure(latestOfKey, keyCount);
        keys = Growth.ensure(keys, size + moreRows);
        starts = Growth.ensure(starts, size + moreRows);
        ends = Growth.ensure(ends, size + moreRows);
    }

    /**
     * For each row, whether its key is already known to have an open session. A loop of its own lets the cache misses
     * overlap, which the branches of {@link #add} would not.
     */
    boolean[] haveOpen(int[] keyOfRow, long[] watermarks) {
        long[] latestEnds = Rows.pick(ends, Rows.pick(latestOfKey, keyOfRow, 0, keyOfRow.length), 0, keyOfRow.length);
        boolean[] open = new boolean[keyOfRow.length];
        for (int row = 0; row < open.length; row++) {
            open[row] = isOpenUntil(latestEnds[row], watermarks[row]);
        }
        return open;
    }

    /** The session of a row whose own window is {@code [start, end)}, or {@link #LATE}. */
    int add(int key, long start, long end, long watermark, boolean hasOpen) {
        int latest = latestOfKey[key];
        if (!hasOpen && !isOpen(latest, watermark)) { // Then the earlier ones are closed too.
            if (clock.closesAt(end) <= watermark) {
                return LATE;
            }
            latestOfKey[key] = create(key, start, end);
            return latestOfKey[key];
        }
        if (start >= starts[latest] && start <= ends[latest]) {
            ends[latest] = Math.max(ends[latest], end);
            return latest;
        }
        TreeMap<Long, Integer> sessions = earlierOfKey.computeIfAbsent(key, same -> new TreeMap<>());
        sessions.put(starts[latest], latest);
        int session = addAmong(sessions, key, start, end, watermark);
        latestOfKey[key] = removeLastOpen(sessions, watermark);
        if (sessions.isEmpty()) {
            earlierOfKey.remove(key);
        }
        return session;
    }

    /** The sessions that the watermark closes, in no particular order. They must be {@link #remove}d. */
    int[] closedBy(long watermark) {
        int[] due = deadlines.takeDue(watermark);
        int count = 0;
        for (int session : due) {
            if (isOpen(session, watermark)) { // It has grown since it was filed.
                deadlines.add(session, clock.closesAt(ends[session]));
            } else if (ends[session] != GONE) {
                due[count++] = session;
            }
        }
        return Arrays.copyOf(due, count);
    }

    int[] remaining() {
        return IntStream.range(0, size).filter(session -> ends[session] != GONE).toArray();
    }

    void remove(int session) {
        ends[session] = GONE;
        gone++;
    }

    int[] keys(int[] sessions) {
        return Rows.pick(keys, sessions, 0, sessions.length);
    }

    LongVector starts(int[] sessions) {
        return new LongVector(sessions.length, Rows.pick(starts, sessions, 0, sessions.length), null);
    }

    LongVector ends(int[] sessions) {
        return new LongVector(sessions.length, Rows.pick(ends, sessions, 0, sessions.length), null);
    }

    private int addAmong(NavigableMap<Long, Integer> sessions, int key, long start, long end, long watermark) {
        int joined = NONE;
        long joinedEnd = end;
        for (var before = sessions.floorEntry(end); before != null; before = sessions.floorEntry(end)) {
            int session = before.getValue();
            boolean isOpen = isOpen(session, watermark);
            if (isOpen && ends[session] < start) {
                break;
            }
            sessions.remove(before.getKey());
            if (isOpen) {
                joinedEnd = Math.max(joinedEnd, ends[session]);
                if (joined != NONE) {
                    merges.add(session, joined);
                    remove(joined);
                }
                joined = session;
            }
        }
        if (joined == NONE && clock.closesAt(end) <= watermark) {
            return LATE;
        }
        joined = joined == NONE ? create(key, start, end) : joined;
        starts[joined] = Math.min(starts[joined], start);
        ends[joined] = joinedEnd;
        sessions.put(starts[joined], joined);
        return joined;
    }

    private int removeLastOpen(NavigableMap<Long, Integer> sessions, long watermark) {
        int session;
        do {
            session = sessions.pollLastEntry().getValue();
        } while (!isOpen(session, watermark));
        return session;
    }

    private boolean isOpen(int session, long watermark) {
        return isOpenUntil(ends[session], watermark);
    }

    private boolean isOpenUntil(long end, long watermark) {
        return end != GONE && clock.closesAt(end) > watermark;
    }

    private int create(int key, long start, long end) {
        keys[size] = key;
        starts[size] = start;
        ends[size] = end;
        deadlines.add(size, clock.closesAt(end));
        return size++;
    }
}
