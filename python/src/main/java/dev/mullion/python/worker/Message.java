package dev.mullion.python.worker;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** One message in either direction. A worker answers only when asked, and reads only when it has asked or is idle. */
record Message(Tag tag, List<byte[]> parts) {
    /** As in channel.py. The first three start with a header, which is a slot and a partition's number. */
    enum Tag {
        /** Keeps a task in a slot: its spec, its pickle and the schema of its results. It has no answer. */
        DEFINE,
        /** Runs a task on the rows and the ranges that come with the message. */
        CALL,
        /** Runs a task on the rows that it asks for. */
        START,
        /** An Arrow stream: results, or with ranges the answer to {@link #MORE}. */
        ROWS,
        /** Answers {@link #MORE} when no rows are left. */
        END,
        /** Answers {@link #MORE} when no results are wanted. */
        ABORT,
        MORE,
        /** The worker is idle. Its first message is this one, with Python's version. */
        DONE,
        /** The worker is idle, after the exception whose traceback this is. */
        FAILED,
        /** Says why the worker cannot start. */
        REFUSED
    }

    Message(Tag tag, byte[]... parts) {
        this(tag, List.of(parts));
    }

    static Message read(DataInputStream in) throws IOException {
        int tag = in.readUnsignedByte();
        if (tag >= Tag.values().length) {
            throw new StreamCorruptedException("it wrote something other than a message");
        }
        List<byte[]> parts = new ArrayList<>();
        for (int left = in.readUnsignedByte(); left > 0; left--) {
            parts.add(new byte[in.readInt()]);
            in.readFully(parts.getLast());
        }
        return new Message(Tag.values()[tag], parts);
    }

    void write(DataOutputStream out) throws IOException {
        out.write(tag.ordinal());
        out.write(parts.size());
        for (byte[] part : parts) {
            out.writeInt(part.length);
            out.write(part);
        }
        out.flush();
    }

    String text() {
        return new String(parts.getFirst(), StandardCharsets.UTF_8);
    }
}
