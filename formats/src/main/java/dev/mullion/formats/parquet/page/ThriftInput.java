package dev.mullion.formats.parquet.page;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolException;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Parses footers and page headers from an array. Unlike Thrift's stream transport it knows how many bytes are left, so
 * a corrupt length is refused before anything is allocated for it.
 */
public final class ThriftInput extends TTransport {
    private static final Pattern UNKNOWN_CHOICE = Pattern.compile("Required field '(encoding|codec)'");

    private final byte[] data;
    private final int end;
    private int position;

    private ThriftInput(byte[] data, int start, int end) {
        this.data = data;
        this.position = start;
        this.end = end;
    }

    /** Fills {@code target}, and returns the position after it, or -1 if the bytes are too few or malformed. */
    public static int parse(TBase<?, ?> target, byte[] data, int start, int end) {
        ThriftInput input = new ThriftInput(data, start, end);
        try {
            target.read(new TCompactProtocol(input, end - start, end - start));
            return input.position;
        } catch (TProtocolException invalid) {
            // Thrift takes a number that its enum lacks for a field that is missing.
            Matcher unknown = UNKNOWN_CHOICE.matcher(String.valueOf(invalid.getMessage()));
            if (unknown.lookingAt()) {
                throw ParquetFault.unsupported("an unknown " + unknown.group(1));
            }
            return -1;
        } catch (TException | RuntimeException | StackOverflowError malformed) {
            return -1; // Thrift skips unknown fields by recursion, to any depth.
        }
    }

    @Override
    public int read(byte[] target, int offset, int length) throws TTransportException {
        checkReadBytesAvailable(length);
        System.arraycopy(data, position, target, offset, length);
        position += length;
        return length;
    }

    @Override
    public void checkReadBytesAvailable(long count) throws TTransportException {
        if (count < 0 || count > end - position) {
            throw new TTransportException(TTransportException.END_OF_FILE);
        }
    }

    @Override
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void write(byte[] source, int offset, int length) throws TTransportException {
        throw new TTransportException("read-only");
    }

    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {}
}
