package dev.mullion.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.engine.source.SourcePosition;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a checkpoint says of a source or a step with state, beside the rows of that state.
 *
 * @param meaning what the step computes. State is given only to a step with the same id and meaning.
 * @param received the watermark of its inputs
 * @param sent the last watermark that it passed on
 * @param position {@link SourcePosition#START} for all but a source
 */
public record StepRecord(
        String id, String meaning, boolean finished, long received, long sent, SourcePosition position) {
    public StepRecord at(SourcePosition other) {
        return new StepRecord(id, meaning, finished, received, sent, other);
    }

    /** Writes their number, and then each of them. */
    public static void writeAll(List<StepRecord> steps, DataOutputStream out) throws IOException {
        out.writeInt(steps.size());
        for (StepRecord step : steps) {
            step.write(out);
        }
    }

    public static List<StepRecord> readAll(DataInputStream in) throws IOException {
        List<StepRecord> steps = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            steps.add(read(in));
        }
        return steps;
    }

    private void write(DataOutputStream out) throws IOException {
        writeText(id, out);
        writeText(meaning, out);
        out.writeBoolean(finished);
        out.writeLong(received);
        out.writeLong(sent);
        out.writeLong(position.rows());
        out.writeInt(position.mark().size());
        for (Map.Entry<String, Long> entry : position.mark().entrySet()) {
            writeText(entry.getKey(), out);
            out.writeLong(entry.getValue());
        }
    }

    private static StepRecord read(DataInputStream in) throws IOException {
        String id = readText(in);
        String meaning = readText(in);
        boolean finished = in.readBoolean();
        long received = in.readLong();
        long sent = in.readLong();
        long rows = in.readLong();
        Map<String, Long> mark = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            mark.put(readText(in), in.readLong());
        }
        return new StepRecord(id, meaning, finished, received, sent, new SourcePosition(mark, rows));
    }

    private static void writeText(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(readCounted(in), UTF_8);
    }

    /** The bytes that follow their own length. Room is made only for those that are there. */
    static byte[] readCounted(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] bytes = in.readNBytes(Math.max(0, length));
        if (bytes.length != length) {
            throw new EOFException();
        }
        return bytes;
    }
}
