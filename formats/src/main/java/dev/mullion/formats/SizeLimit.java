package dev.mullion.formats;

/**
 * The most bytes that one part of a file may take in memory. Under a small heap that is less than the ceiling, so that the
 * part is refused by name before it exhausts the heap.
 *
 * @param heapParts the part may take the heap divided by this
 */
public record SizeLimit(long ceiling, int heapParts) {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    public long bytes() {
        return Math.min(ceiling, HEAP / heapParts);
    }

    /** For a message. */
    @Override
    public String toString() {
        String size = Math.round(bytes() / (double) (1 << 20)) + " MB";
        return bytes() == ceiling ? size : size + " (1/" + heapParts + " of the heap, which -Xmx sets)";
    }
}
