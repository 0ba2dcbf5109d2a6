package dev.mullion.function.sketch;

import dev.mullion.columns.vector.Growth;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A summary of doubles by Greenwald and Khanna, which finds any rank to within a relative error. New values wait in a
 * buffer, so a small input gives the same summary however it was split. The sizes are Spark's, and so are the answers.
 */
final class QuantileSummary {
    private static final int BUFFER_SIZE = 50_000;
    private static final int COMPRESS_AT = 10_000;

    /**
     * @param gap how far this sample's least possible rank is above that of the sample before it
     * @param doubt how far its greatest possible rank is above its least
     */
    private record Sample(double value, long gap, long doubt) {}

    private final double error;

    /** In rising order. A list is never changed once it is here, so summaries share it. */
    private List<Sample> samples = List.of();

    /** The number of values that the samples stand for. */
    private long count;

    private double[] buffer = new double[1];
    private int buffered;

    QuantileSummary(double error) {
        this.error = error;
    }

    boolean isEmpty() {
        return count + buffered == 0;
    }

    void add(double value) {
        buffer = Growth.ensure(buffer, buffered + 1);
        buffer[buffered++] = value;
        if (buffered == BUFFER_SIZE) {
            samples = withBuffer();
            count += buffered;
            buffered = 0;
            if (samples.size() >= COMPRESS_AT) {
                samples = compress(samples, count);
            }
        }
    }

    void merge(QuantileSummary other) {
        if (other.count > 0) {
            samples = count == 0 ? other.samples : compress(interleave(other), count + other.count);
            count += other.count;
        }
        for (int i = 0; i < other.buffered; i++) {
            add(other.buffer[i]);
        }
    }

    /** The value at each fraction of a summary that is not empty. */
    double[] quantiles(List<Double> fractions) {
        long total = count + buffered;
        List<Sample> all = compress(withBuffer(), total);
        long tolerance = 0;
        for (Sample sample : all) {
            tolerance = Math.max(tolerance, (sample.gap + sample.doubt) / 2);
        }
        double[] quantiles = new double[fractions.size()];
        for (int i = 0; i < quantiles.length; i++) {
            double fraction = fractions.get(i);
            Sample found = fraction <= error
                    ? all.getFirst()
                    : fraction >= 1 - error ? all.getLast() : near(all, (long) Math.ceil(fraction * total), tolerance);
            quantiles[i] = found.value;
        }
        return quantiles;
    }

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Long.BYTES * (3 * samples.size() + buffered));
        bytes.putInt(samples.size());
        for (Sample sample : samples) {
            bytes.putDouble(sample.value).putLong(sample.gap).putLong(sample.doubt);
        }
        bytes.asDoubleBuffer().put(buffer, 0, buffered);
        return bytes.array();
    }

    static QuantileSummary read(ByteBuffer bytes, double error) {
        QuantileSummary summary = new QuantileSummary(error);
        summary.samples = new ArrayList<>();
        for (int left = bytes.getInt(); left > 0; left--) {
            summary.samples.add(new Sample(bytes.getDouble(), bytes.getLong(), bytes.getLong()));
            summary.count += summary.samples.getLast().gap;
        }
        summary.buffered = bytes.remaining() / Double.BYTES;
        summary.buffer = new double[summary.buffered];
        bytes.asDoubleBuffer().get(summary.buffer);
        return summary;
    }

    private static Sample near(List<Sample> samples, long rank, long tolerance) {
        long least = 0;
        for (Sample sample : samples) {
            least += sample.gap;
            if (least + sample.doubt - tolerance <= rank && rank <= least + tolerance) {
                return sample;
            }
        }
        return samples.getLast();
    }

    /** The samples, with one more for each buffered value. The rank of the least and of the greatest is certain. */
    private List<Sample> withBuffer() {
        Arrays.sort(buffer, 0, buffered);
        List<Sample> all = new ArrayList<>(samples.size() + buffered);
        int next = 0;
        for (int i = 0; i < buffered; i++) {
            while (next < samples.size() && Double.compare(samples.get(next).value, buffer[i]) <= 0) {
                all.add(samples.get(next++));
            }
            boolean isExtreme = all.isEmpty() || (next == samples.size() && i == buffered - 1);
            all.add(new Sample(buffer[i], 1, isExtreme ? 0 : slack(count + i + 1)));
        }
        all.addAll(samples.subList(next, samples.size()));
        return all;
    }

    /** A sample that lies between two of the other summary takes on that summary's doubt. */
    private List<Sample> interleave(QuantileSummary other) {
        List<Sample> all = new ArrayList<>(samples.size() + other.samples.size());
        int own = 0;
        int theirs = 0;
        while (own < samples.size() && theirs < other.samples.size()) {
            boolean ownFirst = Double.compare(samples.get(own).value, other.samples.get(theirs).value) < 0;
            Sample sample = ownFirst ? samples.get(own++) : other.samples.get(theirs++);
            long added = ownFirst ? (theirs > 0 ? slack(other.count) : 0) : (own > 0 ? slack(count) : 0);
            all.add(new Sample(sample.value, sample.gap, sample.doubt + added));
        }
        all.addAll(samples.subList(own, samples.size()));
        all.addAll(other.samples.subList(theirs, other.samples.size()));
        return all;
    }

    /** Folds each sample but the first into the next one, where the error allows. */
    private List<Sample> compress(List<Sample> all, long total) {
        List<Sample> falling = new ArrayList<>();
        for (int i = all.size() - 1; i >= 0; i--) {
            Sample sample = all.get(i);
            Sample next = falling.isEmpty() || i == 0 ? null : falling.getLast();
            if (next != null && (double) (sample.gap + next.gap + next.doubt) < 2 * error * total) {
                falling.set(falling.size() - 1, new Sample(next.value, sample.gap + next.gap, next.doubt));
            } else {
                falling.add(sample);
            }
        }
        Collections.reverse(falling);
        return falling;
    }

    private long slack(long values) {
        return (long) (2 * error * values);
    }
}
